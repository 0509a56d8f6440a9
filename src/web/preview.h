// Files that have a form for reading, apart from their source: images, Markdown and manual pages.
#pragma once

#include <string_view>

#include "html/page.h"
#include "service/files.h"

namespace descry::web {

// By the name's extension; empty if browsers would not show it.
std::string_view image_type_of(std::string_view path);

bool has_preview(const service::File& file);
// A text that has no such form is shown plain.
void write_preview(html::Page& page, const service::File& file);

}  // namespace descry::web
