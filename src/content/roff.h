// The parts of roff, the language of manual pages, that are the same under every macro package.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descry::content::roff {

std::string_view without_comment(std::string_view line);

// The words of a macro line, with their quotes removed and their escapes still in place.
std::vector<std::string> split_arguments(std::string_view line);

// Named characters become UTF-8; changes of font, size and position are dropped.
std::string unescape(std::string_view text);

}  // namespace descry::content::roff
