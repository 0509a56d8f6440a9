// Character encodings. uchardet names an encoding and ICU converts from it.
#pragma once

#include <string>
#include <string_view>

namespace descry::content {

// Whether `name` may be given as the encoding of files: ICU knows it, by any of its aliases.
bool is_known_encoding(std::string_view name);

// The likeliest legacy encoding of bytes that are not UTF-8; empty if there is no telling.
std::string detect_encoding(std::string_view bytes);

// Valid UTF-8, with a replacement character for each sequence that the encoding lacks.
// Throws `invalid_input` if the encoding is unknown.
std::string to_utf8(std::string_view bytes, std::string_view encoding);

}  // namespace descry::content
