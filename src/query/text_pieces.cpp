#include "query/text_pieces.h"

#include "store/seams.h"
#include "store/text_tokens.h"

namespace descry::query {

bool Piece::is_separator() const { return !is_word && store::is_separator_byte(text.front()); }

std::vector<Piece> pieces_of(std::string_view text) {
  std::vector<Piece> pieces;
  store::scan_tokens(
      text, [&](Range word, bool) { pieces.push_back({word.of(text), true}); },
      [&](uint32_t mark) { pieces.push_back({text.substr(mark, 1), false}); });
  return pieces;
}

}  // namespace descry::query
