// Manual pages as people read them. The index keeps their source, so that searches agree with grep.
#pragma once

#include <string>
#include <string_view>

namespace descry::content {

// Plain text, filled to 80 columns, from UTF-8 source in the man or mdoc macros. The page's own macros,
// conditions and included files are passed over, never run.
std::string manual_page_text(std::string_view source);

}  // namespace descry::content
