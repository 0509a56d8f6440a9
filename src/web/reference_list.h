// The uses of a name: by role, then by file, then by function.
#pragma once

#include <string_view>

#include "html/page.h"
#include "navigation/navigation.h"

namespace descry::web {

// `search_url` is where to see the rest, if the list was cut short.
void write_references(html::Page& page, const navigation::References& references,
                      std::string_view search_url);
// The badge for what a compiler confirms.
void write_exact_mark(html::Page& page, bool is_exact);

// One role's uses, under a heading; nothing if there are none.
void write_uses(html::Page& page, std::string_view title, const navigation::UseList& uses);

}  // namespace descry::web
