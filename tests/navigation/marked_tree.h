// An indexed tree whose files carry marks, which are taken out before indexing:
// `a: stands before the definition called a, and `a> before a name that means it.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>

#include "fixture/indexed_tree.h"
#include "navigation/navigation.h"

namespace descry::navigation {

class MarkedTree {
 public:
  using File = std::pair<std::string, std::string>;
  using Files = std::initializer_list<File>;

  explicit MarkedTree(Files files, config::Config config = {},
                      const service::Identity& identity = service::Identity::owner())
      : MarkedTree(files.begin(), files.end(), std::move(config), identity) {}
  MarkedTree(const File* first, const File* last, config::Config config = {},
             const service::Identity& identity = service::Identity::owner());

  const service::Session& session() const { return *session_; }
  fs::path data() const { return tree_.data().path(); }
  const Position& definition(char mark) const { return definitions_.at(mark); }
  const Position& first_use(char mark) const { return uses_.lower_bound(mark)->second; }
  Symbol symbol(char mark) const { return resolve(session(), definition(mark)).candidates.at(0); }

  void expect_uses_resolve() const;

 private:
  std::string take_marks(const std::string& path, std::string_view marked);

  test::IndexedTree tree_;
  std::map<char, Position> definitions_;
  std::multimap<char, Position> uses_;
  Cancellation cancellation_;
  std::optional<service::Service> service_;
  std::optional<service::Session> session_;
};

// "a.c:3:5"
std::string spell(const Position& position);

}  // namespace descry::navigation
