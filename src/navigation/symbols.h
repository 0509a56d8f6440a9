// find_symbols(), for a question that goes on to read the same files.
#pragma once

#include "navigation/workspace.h"

namespace descry::navigation {

Resolution find_symbols(Workspace& workspace, std::string_view name, size_t limit);

}  // namespace descry::navigation
