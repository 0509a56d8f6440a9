// Reads the entries that need it, and stores each distinct content once.
#pragma once

#include <span>

#include "indexer/project_listing.h"
#include "indexer/segment_pool.h"

namespace descry::indexer {

struct AnalysisContext {
  const ScanContext& scan;
  const lang::Languages& languages;
  SegmentPool& segments;
};

// Gives every entry its blob, or the reason why it has none, and drops those that have vanished.
// Each source's listing is the one at its place. Returns the number of new blobs.
size_t analyse(std::span<const ProjectSource> sources, std::span<ProjectListing> listings,
               const AnalysisContext& context);

}  // namespace descry::indexer
