#include "launch/default_data.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace descry::launch {
namespace {

std::string cache_directory() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/') return cache;
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? std::string(home) + "/.cache" : "";
}

std::string folder_name_for(std::string_view root) {
  std::array<char, 18> hash;
  std::snprintf(hash.data(), hash.size(), "-%016" PRIx64, XXH3_64bits(root.data(), root.size()));
  return std::string(root.substr(root.rfind('/') + 1, 64)) + hash.data();
}

}  // namespace

std::vector<std::string> default_data_folders(std::string_view directory) {
  std::vector<std::string> folders;
  const std::string cache = cache_directory();
  if (cache.empty() || !directory.starts_with('/')) return folders;
  if (directory.size() > 1 && directory.ends_with('/')) directory.remove_suffix(1);
  while (true) {
    folders.push_back(cache + "/descry/" + folder_name_for(directory));
    if (directory.size() == 1) return folders;
    directory = directory.substr(0, std::max<size_t>(directory.rfind('/'), 1));
  }
}

}  // namespace descry::launch
