// A directory's entries as a sortable table, with its README below.
#pragma once

#include "web/visit.h"

namespace descry::web {

// Of `visit.path`.
void write_listing(html::Page& page, const Visit& visit);

}  // namespace descry::web
