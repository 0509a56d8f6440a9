// Answers every request: guards, then the open routes, then sign-in, then the pages and APIs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "api/api.h"
#include "auth/authenticator.h"
#include "history/history.h"
#include "html/site.h"
#include "routing/open_route.h"
#include "routing/router.h"
#include "server/guards.h"
#include "server/log.h"
#include "server/metrics.h"
#include "service/service.h"
#include "web/web.h"

namespace descry::server {

// What the application needs of the process round it. Each is called from many threads.
struct Host {
  Reach reach = Reach::loopback;
  api::Upkeep upkeep;
  std::function<web::IndexingProgress()> progress;
  std::function<Metrics::Gauges()> gauges;
};

// Thread-safe. What it is given by reference must outlive it.
class Application {
 public:
  Application(const service::Service& service, Host host, const Log& log, Metrics& metrics);

  http::Response handle(http::Request request, const Cancellation& cancellation);

  const std::vector<routing::Route>& routes() const { return router_.routes(); }
  const std::vector<routing::OpenRoute>& open_routes() const { return open_routes_; }

 private:
  // What is learnt of a request on the way, for the log and the metrics.
  struct Trace {
    std::string route = "none";
    std::string user;
  };

  html::Site make_site() const;
  std::vector<routing::Route> make_routes();
  std::vector<routing::OpenRoute> make_open_routes();
  bool is_ready() const;

  http::Response dispatch(const http::Request& request, const config::Config& config,
                          const Cancellation& cancellation, Trace& trace);
  http::Response call_route(const http::Request& request, service::Identity identity,
                            const Cancellation& cancellation, Trace& trace) const;
  http::Response failure(const http::Request& request, const std::exception& error) const;

  const service::Service& service_;
  Host host_;
  const Log& log_;
  Metrics& metrics_;
  history::History history_;
  auth::Authenticator authenticator_;
  api::Api api_;
  html::Site site_;
  routing::FailureRenderer failure_page_;
  routing::Router router_;
  std::vector<routing::OpenRoute> open_routes_;
};

}  // namespace descry::server
