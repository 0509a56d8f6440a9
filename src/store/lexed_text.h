// A text cut into blocks and lexed, ready to be stored. Reusable from one text to the next.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lang/lexer.h"

namespace descry::store {

// Larger blocks make a smaller index, and a hit costlier to decode.
constexpr size_t block_size = 4800;

struct LexedText {
  void assign(const lang::Language& text_language, std::string_view whole_text);
  // Lines with more than spacing and comments.
  uint32_t count_code_lines() const;

  const lang::Language* language = nullptr;
  std::string_view text;
  std::vector<lang::Token> regions;
  std::vector<uint32_t> block_ends;
  std::vector<lang::LexerState> block_states;
};

}  // namespace descry::store
