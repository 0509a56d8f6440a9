#include "routing/router.h"

namespace descry::routing {
namespace {

// Removes "/segment" from the front of `path`, which starts with a slash, and returns the segment.
std::string_view take_segment(std::string_view& path) {
  const std::string_view segment = path.substr(1, path.find('/', 1) - 1);
  path.remove_prefix(1 + segment.size());
  return segment;
}

}  // namespace

std::optional<std::vector<std::string>> match_pattern(std::string_view pattern, std::string_view path) {
  std::vector<std::string> captures;
  while (!pattern.empty()) {
    const std::string_view wanted = take_segment(pattern);
    if (wanted.ends_with("...}")) {
      captures.emplace_back(path.empty() ? path : path.substr(1));
      return captures;
    }
    if (path.empty()) return std::nullopt;
    const std::string_view segment = take_segment(path);
    if (wanted.starts_with('{') && !segment.empty()) {
      captures.emplace_back(segment);
    } else if (wanted != segment) {
      return std::nullopt;
    }
  }
  if (!path.empty()) return std::nullopt;
  return captures;
}

std::optional<Router::Match> Router::match(std::string_view method, std::string_view path) const {
  for (const Route& route : routes_) {
    if (route.method != method) continue;
    if (auto captures = match_pattern(route.pattern, path)) return Match{&route, std::move(*captures)};
  }
  return std::nullopt;
}

std::string Router::methods_for(std::string_view path) const {
  std::string methods;
  for (const Route& route : routes_) {
    if (!match_pattern(route.pattern, path) || methods.find(route.method) != std::string::npos) continue;
    methods += (methods.empty() ? "" : ", ") + route.method;
  }
  return methods;
}

}  // namespace descry::routing
