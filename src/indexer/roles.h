#pragma once

#include <string_view>

#include "store/catalog.h"

namespace descry::indexer {

// What a file is for, by the usual conventions of naming and by the notice at the top of generated files.
// `path` is relative to its project.
store::Role role_of(std::string_view path, std::string_view text);

}  // namespace descry::indexer
