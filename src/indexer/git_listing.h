// Branches and tags, listed straight from Git's object store. A commit that was listed before is not listed
// again.
#pragma once

#include "indexer/project_listing.h"

namespace descry::indexer {

// Appends the revisions and their sets. Returns one entry for each distinct path and object in them.
EntryList add_git_revisions(const ProjectSource& source, const store::Project* before,
                            const ScanContext& context, ProjectListing& listing);

}  // namespace descry::indexer
