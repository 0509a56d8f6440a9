#include "syntax/pieces.h"

#include "base/unicode.h"

namespace descry::syntax {
namespace {

size_t end_of_word(std::string_view text, size_t at) {
  while (at < text.size()) {
    const Character character = character_at(text, at);
    if (!is_word_character(character.code)) break;
    at += character.size;
  }
  return at;
}

size_t end_of_compound(std::string_view text, size_t start) {
  size_t end = end_of_word(text, start);
  if (is_ascii_digit(text[start]) && end + 1 < text.size() && text[end] == '.' &&
      is_ascii_digit(text[end + 1])) {
    return end_of_word(text, end + 1);
  }
  while (text.substr(end).starts_with("::")) end = end_of_word(text, end + 2);
  return end;
}

Range range_of(size_t begin, size_t end) {
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

}  // namespace

std::string_view take_path_token(std::string_view path, size_t& position) {
  const auto divides = [](char byte) { return byte == '/' || is_spacing(byte); };
  while (position < path.size() && divides(path[position])) ++position;
  const size_t start = position;
  while (position < path.size() && path[position] != '.' && !divides(path[position])) ++position;
  if (position == start && position < path.size()) ++position;
  return path.substr(start, position - start);
}

std::vector<Range> path_tokens(std::string_view path) {
  std::vector<Range> tokens;
  size_t end = 0;
  while (const size_t size = take_path_token(path, end).size()) tokens.push_back(range_of(end - size, end));
  return tokens;
}

std::vector<Range> text_pieces(std::string_view text) {
  std::vector<Range> pieces;
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    const bool is_compound = is_word_character(character.code) || text.substr(at).starts_with("::");
    const size_t end = is_compound ? end_of_compound(text, at) : at + character.size;
    if (is_compound || class_of(character.code) == CharacterClass::punctuation) {
      pieces.push_back(range_of(at, end));
    }
    at = end;
  }
  return pieces;
}

bool is_word_character(char32_t code) {
  const CharacterClass kind = class_of(code);
  return kind == CharacterClass::word || kind == CharacterClass::ideograph;
}

bool is_word(std::string_view text) { return !text.empty() && end_of_word(text, 0) == text.size(); }

}  // namespace descry::syntax
