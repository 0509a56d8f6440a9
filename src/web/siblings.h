// The same file in other projects, as when each release of a system is a project of its own.
#pragma once

#include <string_view>

#include "html/page.h"
#include "service/files.h"

namespace descry::web {

std::string_view path_in_project(const service::File& file);
bool has_same_content(const service::File& one, const service::File& other);

// Nothing unless another project has a file at the same path.
void write_sibling_switcher(html::Page& page, const service::File& file);

}  // namespace descry::web
