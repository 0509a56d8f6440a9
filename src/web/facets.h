// The filters beside search results, each with the number of files that it would leave.
#pragma once

#include "query/search.h"
#include "web/visit.h"

namespace descry::web {

// Applies the parameters `dir` and `lang`.
query::SearchOptions filtered_options(const Visit& visit);

// The filters in force, each as a link that lifts it and as a hidden field that keeps it for the next query.
void write_active_filters(html::Page& page, const Visit& visit);
void write_facets(html::Page& page, const Visit& visit, const syntax::Query& query,
                  const query::Ranking& ranking);
// Nothing unless some project has several revisions.
void write_revision_menu(html::Page& page, const Visit& visit,
                         const std::function<std::string(std::string_view revision)>& url_for);

}  // namespace descry::web
