// What a search page says when it has no hits to show.
#pragma once

#include "base/error.h"
#include "syntax/parser.h"
#include "web/visit.h"

namespace descry::web {

// The message, and for a syntax error the text with the place marked.
void write_query_error(html::Page& page, const syntax::Input& input, const Error& error);
// Corrections of misspelt words, and looser searches.
void write_no_hits(html::Page& page, const Visit& visit, const syntax::Input& input);

}  // namespace descry::web
