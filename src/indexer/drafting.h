// Joins the projects' listings into one catalog.
#pragma once

#include <vector>

#include "indexer/project_listing.h"
#include "indexer/segment_pool.h"

namespace descry::indexer {

// Entries with one path and one content become one document, which `observe` is shown.
// A project's `indexed_at` moves only if something in it differs from the previous index.
// Returns whether anything does.
bool draft_catalog(std::vector<ProjectListing> listings, const ScanContext& context,
                   const store::DocumentVisitor& observe, CatalogDraft& draft);

}  // namespace descry::indexer
