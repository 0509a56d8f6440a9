#include "store/lexed_text.h"

#include <algorithm>

#include "base/unicode.h"
#include "store/seams.h"

namespace descry::store {
namespace {

size_t end_of_block(std::string_view text, size_t start) {
  size_t at = start;
  for (size_t solid = 0; at < text.size() && solid < least_solid_characters;) {
    if (is_ascii(text[at])) {
      solid += is_spacing(text[at]) || is_separator_byte(text[at]) ? 0 : 1;
      ++at;
    } else {
      const Character character = character_at(text, at);
      solid += class_of(character.code) == CharacterClass::separator ? 0 : 1;
      at += character.size;
    }
  }
  const size_t line_end = text.find('\n', std::max(at, start + block_size));
  return line_end == std::string_view::npos ? text.size() : line_end + 1;
}

}  // namespace

void LexedText::assign(const lang::Language& text_language, std::string_view whole_text) {
  language = &text_language;
  text = whole_text;
  regions.clear();
  block_ends.clear();
  block_states.clear();
  lang::LexerState state;
  for (size_t start = 0; start < text.size(); start = block_ends.back()) {
    block_ends.push_back(static_cast<uint32_t>(end_of_block(text, start)));
    block_states.push_back(state);
    lang::find_regions(*language, text.substr(start, block_ends.back() - start), state, regions,
                       static_cast<uint32_t>(start));
  }
}

uint32_t LexedText::count_code_lines() const {
  uint32_t lines = 0;
  auto region = regions.begin();
  for (size_t at = 0; at < text.size();) {
    while (at < text.size() && is_spacing(text[at])) ++at;
    if (at == text.size()) break;
    while (region != regions.end() && region->end <= at) ++region;
    if (region != regions.end() && region->begin <= at && region->kind == lang::TokenKind::comment) {
      at = region->end;
    } else {
      ++lines;
      at = text.find('\n', at);
    }
  }
  return lines;
}

}  // namespace descry::store
