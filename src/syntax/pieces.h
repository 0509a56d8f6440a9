// How text and paths fall into the tokens that whole-word terms match.
#pragma once

#include <string_view>
#include <vector>

#include "base/text.h"

namespace descry::syntax {

// The next token at or after `position`: a dot, or what lies between dots, slashes and spacing. Empty at the
// end.
std::string_view take_path_token(std::string_view path, size_t& position);
std::vector<Range> path_tokens(std::string_view path);

// Words and single punctuation characters. "std::string", "1.5" and a run of ideographs stay in one piece.
std::vector<Range> text_pieces(std::string_view text);

bool is_word_character(char32_t code);
// Whether the text is not empty and has only word characters.
bool is_word(std::string_view text);

}  // namespace descry::syntax
