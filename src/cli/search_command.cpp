#include <memory>
#include <mutex>

#include "history/update.h"
#include "terminal/output.h"
#include "terminal/search.h"

namespace descry::cli {
namespace {

// It also says, once, which repositories it cannot search.
query::HistoryMatcher telling_matcher(const store::DataDirectory& data) {
  return [data, match = history::matcher(data), told = std::make_shared<std::once_flag>()](
             const syntax::Term& term, const store::View& view) {
    Bitset documents = match(term, view);
    std::call_once(*told, [&] {
      for (const std::string& gap : history::gaps(data, view)) terminal::tell(gap);
    });
    return documents;
  };
}

}  // namespace

terminal::Command search_command() { return terminal::search_command(telling_matcher); }

}  // namespace descry::cli
