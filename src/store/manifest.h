// The small file that names the current segments and catalog. Replacing it is what publishes a snapshot.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/file.h"

namespace descry::store {

struct FileName {
  std::string name;
  uint64_t identity = 0;
  bool operator==(const FileName&) const = default;
};

struct Manifest {
  uint64_t generation = 0;
  int64_t published_at = 0;  // Seconds since 1970.
  fs::path source_root;
  uint64_t key_seed = 0;  // Random, so that nobody can make two contents share a blob key.
  FileName catalog;
  std::vector<FileName> segments;
  std::map<std::string, std::string> remembered;  // Options that hold until they are changed.
};

Manifest load_manifest(const fs::path& path);
void save_manifest(const fs::path& path, const Manifest& manifest);

}  // namespace descry::store
