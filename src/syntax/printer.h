// Turns trees and arbitrary text back into one-line queries.
#pragma once

#include <string>
#include <string_view>

#include "syntax/query.h"

namespace descry::syntax {

// As it is written before a colon: "defs", "rev".
std::string_view name_of(Field field);

// A one-line query that matches the same files and lines.
std::string to_string(const Query& query);

// `text` in double quotes, which is one term in any box and after any field's colon.
std::string quote(std::string_view text);
// `text` with a backslash before whatever has a meaning in an unquoted value.
std::string escape(std::string_view text);
// A term of the one-line query that looks for `text`, whatever it holds: defs:main, path:"my dir".
std::string field_term(Field field, std::string_view text);
// A term of the one-line query for the files below a directory.
std::string directory_term(std::string_view directory);

}  // namespace descry::syntax
