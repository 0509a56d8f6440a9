// Everything that one project holds now: its revisions, and its files in each.
#pragma once

#include <vector>

#include "indexer/previous_index.h"
#include "indexer/tree_scanner.h"

namespace descry::indexer {

struct ProjectListing {
  store::Project project;
  std::vector<std::vector<uint32_t>> revision_sets;  // What the entries' `revision_set` refers to.
  std::vector<Entry> entries;                        // In order of path.
};

// A project that cannot be listed, or is suddenly empty, stays as it was, and its `problem` says why.
ProjectListing list_project(const ProjectSource& source, const PreviousIndex& previous,
                            const ScanContext& context);

// A project as the previous index has it.
ProjectListing previous_listing(const store::Project& project, const PreviousIndex& previous);

}  // namespace descry::indexer
