// Finds the route for a request. The first one in the table that fits wins.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "routing/route.h"

namespace descry::routing {

// The captures, if `path` fits `pattern`. "/xref/{path...}" fits "/xref" too.
std::optional<std::vector<std::string>> match_pattern(std::string_view pattern, std::string_view path);

// Immutable and thread-safe.
class Router {
 public:
  struct Match {
    const Route* route;
    std::vector<std::string> captures;
  };

  explicit Router(std::vector<Route> routes) : routes_(std::move(routes)) {}

  const std::vector<Route>& routes() const { return routes_; }
  std::optional<Match> match(std::string_view method, std::string_view path) const;
  // "GET, PUT": the methods that have a route for this path. Empty if none has.
  std::string methods_for(std::string_view path) const;

 private:
  std::vector<Route> routes_;
};

}  // namespace descry::routing
