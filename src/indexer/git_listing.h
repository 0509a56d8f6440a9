// Branches and tags, listed straight from Git's object store. A commit that was listed before is not listed
// again.
#pragma once

#include "indexer/project_listing.h"

namespace descry::indexer {

// Appends the revisions, and in order of path one entry for each distinct path and object in them.
void add_git_revisions(const ProjectSource& source, const store::Project* before,
                       const PreviousIndex& previous, const ScanContext& context, ProjectListing& listing);

}  // namespace descry::indexer
