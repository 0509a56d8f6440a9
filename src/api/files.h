// What the API says of one file or directory.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "history/history.h"
#include "routing/route.h"

namespace descry::api {

// What administrators have said of paths. Thread-safe.
class PathDescriptions {
 public:
  // From a JSON array of objects with `path` and `description`.
  void replace(std::string_view json);
  std::string of(const std::string& path) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::string> descriptions_;
};

http::Response file_content(const routing::Call& call);
http::Response file_genre(const routing::Call& call);
http::Response file_definitions(const routing::Call& call);
http::Response listing(const routing::Call& call, const history::History& history,
                       const PathDescriptions& descriptions);
http::Response log(const routing::Call& call, const history::History& history);
http::Response annotation(const routing::Call& call, const history::History& history);

}  // namespace descry::api
