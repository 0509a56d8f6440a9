// The pages, as the server sees them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "html/site.h"
#include "http/message.h"
#include "routing/route.h"

namespace descry::web {

// A site with its asset version filled in. Set its callbacks, then give it to every folder of pages.
html::Site make_site();

// "/xref/{path...}", "/raw/{path...}" and "/download/{path...}" serve indexed revisions, and
// throw `not_found` for any other `r`.
std::vector<routing::Route> routes(const html::Site& site);

// Whether the index can answer for this `r`: it is empty, or names an indexed revision of the path's project.
bool is_indexed_revision(const service::Session& session, std::string_view path, std::string_view revision);

// A file's bytes as /raw and /download send them: never as anything that a browser would run.
enum class Disposition { raw, download };
http::Response file_response(std::string_view path, std::string bytes, Disposition disposition);

// What follows needs no session.

routing::FailureRenderer failure_page(const html::Site& site);

// For paths under /assets/, which hold nothing of the index; otherwise nothing.
std::optional<http::Response> asset(const http::Request& request);

struct IndexingProgress {
  uint64_t files_found = 0;
  uint64_t bytes_to_read = 0;  // 0 until the tree has been scanned.
  uint64_t bytes_read = 0;
};

// Stands in for any page while the first index is built: a 503 that reloads itself.
http::Response indexing_page(const html::Site& site, const http::Request& request, IndexingProgress progress);

}  // namespace descry::web
