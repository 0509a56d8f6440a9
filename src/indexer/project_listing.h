// Everything that one project holds now: its revisions, and its files in each.
#pragma once

#include <vector>

#include "indexer/tree_scanner.h"

namespace descry::indexer {

struct ProjectListing {
  store::Project project;
  std::vector<std::vector<uint32_t>> revision_sets;  // What the entries' `revision_set` refers to.
  EntryList entries;
};

// A project that cannot be listed, or is suddenly empty, stays as it was, and its `problem` says why.
ProjectListing list_project(const ProjectSource& source, const ScanContext& context);

// A project as the previous index has it.
ProjectListing previous_listing(const store::Project& project, const ScanContext& context);

}  // namespace descry::indexer
