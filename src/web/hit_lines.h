// The matching lines of one file, each with its number, its colours and its labels.
#pragma once

#include <cstdint>
#include <string_view>

#include "html/writer.h"
#include "query/results.h"
#include "web/visit.h"

namespace descry::web {

// For at most `max_lines` matching lines, with the context that the request asks for.
query::LineOptions line_options(const Visit& visit, uint32_t max_lines);

// `file_url` has no fragment.
void write_hit_lines(html::Writer& out, std::string_view file_url, const query::FileHit& hit,
                     bool has_context);

}  // namespace descry::web
