// Joins the projects' listings into one catalog.
#pragma once

#include <vector>

#include "indexer/project_listing.h"

namespace descry::indexer {

// Entries with one path and one content become one document.
// A project's `indexed_at` moves only if something in it differs from `previous`.
// Returns whether anything does.
bool draft_catalog(std::vector<ProjectListing> listings, const PreviousIndex& previous,
                   store::CatalogDraft& draft);

}  // namespace descry::indexer
