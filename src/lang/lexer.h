// The one lexer. It works in two stages, because indexing most languages needs only the first:
// find_regions() tells code from comments and strings, and tokenize() splits the code between them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "lang/language.h"
#include "lang/token.h"

namespace descry::lang {

// What is still open at the start of a line, as opaque bytes; empty in ordinary code. The index stores it
// with each block, so a state that makes no sense is treated as empty.
using LexerState = std::string;

// Appends the comments, strings and includes of `text`, in order, with `offset` added to their positions.
// `text` is whole lines. Lexing a text in pieces classifies each byte as lexing it whole does.
void find_regions(const Language& language, std::string_view text, LexerState& state,
                  std::vector<Token>& regions, uint32_t offset = 0);

// Appends every token in order, `regions` among them. Spacing has none.
void tokenize(const Language& language, std::string_view text, std::span<const Token> regions,
              std::vector<Token>& tokens);

// As above for a part of the text, such as one line. `regions` are those that start in it.
void tokenize(const Language& language, std::string_view text, Range part, std::span<const Token> regions,
              std::vector<Token>& tokens);

// Both stages on a whole text.
std::vector<Token> tokenize(const Language& language, std::string_view text);

}  // namespace descry::lang
