// One published state of the index. It never changes, and stays readable after newer ones replace its files.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "store/catalog.h"
#include "store/manifest.h"
#include "store/segment.h"

namespace descry::store {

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
