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

// Likewise for the page's own directory.
void write_directory_switcher(html::Page& page);

// The matches that have the same content as `file`, at the same path of other projects.
std::vector<service::File> copies_among(const service::Session& session, const service::File& file,
                                        const Bitset& matches);
// The documents in the same order, without those that are copies of an earlier one.
std::vector<store::DocumentId> without_copies(const service::Session& session,
                                              std::vector<store::DocumentId> documents);

}  // namespace descry::web
