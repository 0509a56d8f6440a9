// What administrators have said of paths. It is kept in a file, so that it outlasts the server.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "base/file.h"

namespace descry::api {

// Thread-safe.
class PathDescriptions {
 public:
  // The file need not exist.
  explicit PathDescriptions(fs::path file);

  // From a JSON array of objects with `path` and `description`.
  void replace(std::string_view json);
  std::string of(std::string_view path) const;

 private:
  fs::path file_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string, std::less<>> descriptions_;
};

}  // namespace descry::api
