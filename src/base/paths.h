// Paths below a root, with "" for the root itself.
#pragma once

#include <string>
#include <string_view>

namespace descry {

// Whether `path` is `directory` or lies below it.
inline bool is_within(std::string_view path, std::string_view directory) {
  return directory.empty() ||
         (path.starts_with(directory) && (path.size() == directory.size() || path[directory.size()] == '/'));
}

inline std::string join_path(std::string_view directory, std::string_view name) {
  std::string path;
  path.reserve(directory.size() + 1 + name.size());
  return path.append(directory).append(directory.empty() || name.empty() ? "" : "/").append(name);
}

}  // namespace descry
