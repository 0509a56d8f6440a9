// A query's text, split as the index splits a file's.
#pragma once

#include <string_view>
#include <vector>

#include "base/text.h"

namespace descry::query {

struct Piece {
  std::string_view text;  // A word, or one byte of punctuation or of a separator.
  bool is_word = false;

  bool is_separator() const;
};

std::vector<Piece> pieces_of(std::string_view text);

}  // namespace descry::query
