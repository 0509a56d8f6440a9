// What must hold of the lexer on any text, for the property test and the fuzzer.
#pragma once

#include <algorithm>
#include <string>

#include "lang/lexer.h"

namespace descry::test {

// A letter for each byte: code, or the kind of its region.
inline std::string classes_of(std::string_view text, const std::vector<lang::Token>& regions) {
  std::string classes(text.size(), '.');
  for (const lang::Token& region : regions) {
    std::fill(classes.begin() + region.begin, classes.begin() + region.end,
              '0' + static_cast<int>(region.kind));
  }
  return classes;
}

// The promise that is broken, if any.
inline std::string_view lexer_fault(const lang::Language& language, std::string_view text,
                                    size_t lines_a_piece) {
  uint32_t previous_end = 0;
  for (const lang::Token& token : lang::tokenize(language, text)) {
    if (token.begin < previous_end || token.end <= token.begin || token.end > text.size())
      return "tokens are out of order";
    previous_end = token.end;
  }

  std::vector<lang::Token> whole;
  lang::LexerState whole_state;
  lang::find_regions(language, text, whole_state, whole);
  std::vector<lang::Token> pieces;
  lang::LexerState state;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    for (size_t line = 0; line < lines_a_piece; ++line)
      end = std::min(text.find('\n', end), text.size() - 1) + 1;
    // A copy, so that reading outside the piece shows.
    lang::find_regions(language, std::string(text.substr(begin, end - begin)), state, pieces, begin);
    if (state.size() > 1200) return "the state is large";
  }
  if (classes_of(text, whole) != classes_of(text, pieces)) return "pieces differ from the whole";
  return state == whole_state ? "" : "the last state differs";
}

}  // namespace descry::test
