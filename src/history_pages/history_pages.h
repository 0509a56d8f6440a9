// The pages for logs, diffs, commits, blame and old revisions, as the server sees them.
// The `history` argument must outlive the site and the routes.
#pragma once

#include <vector>

#include "history/history.h"
#include "html/site.h"
#include "routing/route.h"

namespace descry::history_pages {

// Tells the other pages where there is history. Call it before their routes are made.
void describe(html::Site& site, const history::History& history);

// Adds /history, /diff, /commit, /commits, /repositories and /rss to the routes of `web`, and extends its
// /xref, /raw and /download to annotation and to revisions that are not indexed.
std::vector<routing::Route> add_routes(std::vector<routing::Route> routes, const html::Site& site,
                                       const history::History& history);

}  // namespace descry::history_pages
