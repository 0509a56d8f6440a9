// One request's window on the index: one snapshot, one configuration, and only what this user may read.
// Every front end works through it, so the permission check is made here and nowhere else.
#pragma once

#include <any>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/cache.h"
#include "base/cancellation.h"
#include "config/config.h"
#include "query/search.h"
#include "service/identity.h"
#include "store/data_directory.h"
#include "store/view.h"

namespace descry::service {

// A configuration, with what is derived from it.
struct Settings;

struct Selection {
  // With both empty, every permitted project. Unknown and forbidden names alike select nothing.
  std::vector<std::string> projects;
  std::vector<std::string> groups;
  std::string revision;  // Empty: the default, unless a query says otherwise.
};

struct Group {
  std::string name;
  std::string parent;
  std::vector<const store::Project*> projects;  // Its subgroups' too.
};

class Session {
 public:
  const Identity& identity() const { return identity_; }
  const config::Config& config() const;
  const lang::Languages& languages() const;
  const Cancellation& cancellation() const { return *cancellation_; }
  const store::DataDirectory& data() const { return *data_; }

  // The permitted projects, in every revision.
  const store::View& view() const { return view_; }
  store::View view(const Selection& selection) const;
  // Also for a project that is not indexed yet.
  bool may_read(std::string_view project_name) const;
  // The groups that hold a permitted project; parents come first.
  std::vector<Group> groups() const;
  // The permitted project that a path lies in, whether or not the path exists; null if none.
  const store::Project* project_of(std::string_view path) const;

  // The result must not outlive the session.
  query::Search search(const syntax::Query& query, const Selection& selection = {},
                       query::SearchOptions options = {}) const;

  // What is worth keeping about a view from one request to the next. Requests with the same snapshot,
  // configuration and visible documents share it, so it must be thread-safe. It is made from the number of
  // documents.
  template <class Table>
  std::shared_ptr<Table> table_for(const store::View& view) const {
    const std::string key = typeid(Table).name() + ('/' + std::string(view.fingerprint()));
    return std::any_cast<std::shared_ptr<Table>>(
        *tables_->get(key, [&] { return std::any(std::make_shared<Table>(view.catalog().size())); }));
  }

 private:
  friend class Service;
  Session(std::shared_ptr<const Settings> settings, std::shared_ptr<Cache<std::any>> tables,
          const store::View& everything, Identity identity, const Cancellation& cancellation,
          const store::DataDirectory& data, query::HistoryMatcher history);

  std::shared_ptr<const Settings> settings_;
  std::shared_ptr<Cache<std::any>> tables_;
  Identity identity_;
  store::View view_;
  const Cancellation* cancellation_;
  const store::DataDirectory* data_;
  query::HistoryMatcher history_;
};

}  // namespace descry::service
