// The rest of the search bar's form: OpenGrok's labelled fields, and the choice of projects.
#pragma once

#include "html/page.h"

namespace descry::web {

// The fields start open if one is filled in, or if `is_open`.
void write_search_form(html::Page& page, const service::Selection& selection, bool is_open);

}  // namespace descry::web
