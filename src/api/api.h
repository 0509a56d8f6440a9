// REST API v1: OpenGrok's, with optional additions. openapi.json describes it.
#pragma once

#include <mutex>
#include <set>
#include <vector>

#include "api/files.h"
#include "api/messages.h"
#include "api/tasks.h"
#include "api/upkeep.h"
#include "history/history.h"
#include "routing/open_route.h"
#include "routing/route.h"

namespace descry::api {

// Thread-safe. It must outlive its routes, and `history` must outlive it.
class Api {
 public:
  Api(const store::DataDirectory& data, const history::History& history, Upkeep upkeep)
      : history_(history), upkeep_(std::move(upkeep)), descriptions_(data.path() / "descriptions.json") {}

  std::vector<routing::Route> routes();
  std::vector<routing::OpenRoute> open_routes() const;
  const Messages& messages() const { return messages_; }
  const PathDescriptions& descriptions() const { return descriptions_; }

 private:
  std::vector<routing::Route> reader_routes() const;
  std::vector<routing::Route> admin_routes();

  std::set<std::string> cleared_projects(const service::Session& session) const;
  http::Response known_projects(const routing::Call& call) const;
  http::Response update(const routing::Call& call);
  http::Response add_project(const routing::Call& call);
  http::Response mark_indexed(const routing::Call& call);
  http::Response remove_project(const routing::Call& call);
  http::Response clear_project(const routing::Call& call);
  http::Response clear_history(const routing::Call& call);
  http::Response clear_annotations(const routing::Call& call);
  http::Response start_update(const routing::Call& call, std::vector<std::string> projects, int status);

  const history::History& history_;
  Upkeep upkeep_;
  Messages messages_;
  PathDescriptions descriptions_;
  mutable std::mutex mutex_;
  std::set<std::string> cleared_;  // Projects whose data was deleted. They may be back in the index by now.
  Tasks tasks_;
};

}  // namespace descry::api
