// The same file in other projects, as when each release of a system is a project of its own.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "html/page.h"
#include "service/files.h"

namespace descry::web {

std::string_view path_in_project(const service::File& file);
bool has_same_content(const service::File& one, const service::File& other);

// The file at this one's path in each project that has it, this one included.
std::vector<service::File> versions_in_projects(const service::Session& session, const service::File& file);
// Nothing unless there are several versions.
void write_sibling_switcher(html::Page& page, const service::File& file,
                            std::span<const service::File> versions);

}  // namespace descry::web
