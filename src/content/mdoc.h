// The mdoc macros that mark up words within a line, such as `.Op Fl o Ar file`.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace descry::content::mdoc {

bool is_inline_macro(std::string_view name);

// Macros and words as they read: "[-o file]". `page_name` is what a bare `Nm` stands for.
std::string render_inline(std::span<const std::string> words, std::string_view page_name);

}  // namespace descry::content::mdoc
