// A block: about 5 KB of whole lines, with all that is needed to classify, label and highlight them alone.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/definition.h"

namespace descry::store {

// A lang::Definition whose strings point into a decoded block.
struct BlockDefinition {
  std::string_view name;
  std::string_view container;
  std::string_view signature;
  Range place;  // In the block's text; empty for one that began in an earlier block.
  uint32_t line = 0;
  uint32_t end_line = 0;
  lang::Kind kind = lang::Kind::variable;
};

// Where a block lies in its blob's text.
struct BlockPlace {
  uint32_t offset = 0;
  uint32_t first_line = 1;
};

// Appends the notes, which are stored behind the text so that LZ4 turns their strings into references to it.
void encode_notes(std::string& payload, std::string_view text, BlockPlace place, std::string_view lexer_state,
                  std::span<const lang::Definition* const> open, std::span<const lang::Definition> own);
// Gives first the functions and types that are still open where the block starts, then its own, by place.
void decode_notes(std::string_view encoded, std::string_view text, BlockPlace place,
                  std::vector<BlockDefinition>& definitions);
std::string_view lexer_state_in(std::string_view encoded);

}  // namespace descry::store
