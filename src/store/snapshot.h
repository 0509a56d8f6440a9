// One published state of the index. It never changes, and stays readable after newer ones replace its files.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "store/catalog.h"
#include "store/segment.h"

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

struct Snapshot {
  Manifest manifest;
  std::shared_ptr<const Catalog> catalog;
  std::vector<std::shared_ptr<const Segment>> segments;

  const Segment& segment(uint32_t number) const {
    if (number >= segments.size()) throw_malformed();
    return *segments[number];
  }
};

}  // namespace descry::store
