// Reads the entries that need it, and stores each distinct content once.
#pragma once

#include <vector>

#include "indexer/project_listing.h"
#include "indexer/segment_pool.h"

namespace descry::indexer {

struct AnalysisContext {
  const ScanContext& scan;
  const lang::Languages& languages;
  const PreviousIndex& previous;
  SegmentPool& segments;
};

struct Job {
  Entry* entry;
  const ProjectSource* project;
};

// Gives every entry its blob, or the reason why it has none. Returns the number of new blobs.
size_t analyse(const std::vector<Job>& jobs, const AnalysisContext& context);

}  // namespace descry::indexer
