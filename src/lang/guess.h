// Telling a language from the start of a text, where a file's name does not settle it.
#pragma once

#include <string_view>

namespace descry::lang {

// The program after `#!`, less its directory and version; "sh" if there is none. Empty without a `#!`.
std::string_view interpreter_of(std::string_view text);

// Each gives a language's name, or nothing.

// For an extension that several languages share. `extension` is in lower case.
std::string_view guess_for_extension(std::string_view extension, std::string_view text);
// For a name that says nothing.
std::string_view guess_from_text(std::string_view path, std::string_view text);

}  // namespace descry::lang
