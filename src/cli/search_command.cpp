#if __has_include("history/update.h")
#include "history/update.h"
#endif
#include "terminal/search.h"

namespace descry::cli {

#if __has_include("history/update.h")
terminal::Command search_command() { return terminal::search_command(history::matcher); }
#else
terminal::Command search_command() {
  return terminal::search_command([](const auto&) { return nullptr; });
}
#endif

}  // namespace descry::cli
