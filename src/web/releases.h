// The releases that define a symbol: its project's indexed revisions, and projects that have the same file.
#pragma once

#include "navigation/navigation.h"
#include "web/visit.h"

namespace descry::web {

// Each links to the symbol's page there. Nothing for a local or a declaration, or with only one release.
void write_releases(html::Page& page, const Visit& visit, const navigation::Symbol& symbol);

}  // namespace descry::web
