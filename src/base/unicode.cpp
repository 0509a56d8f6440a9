#include "base/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace descry {
namespace {

constexpr char32_t replacement = 0xFFFD;

bool is_stray(Character character) { return character.code == replacement && character.size == 1; }

bool is_written_without_spaces(char32_t code) {
  struct Span {
    char32_t first, last;
  };
  static constexpr std::array<Span, 10> scripts{{
      {0x0E00, 0x0FFF},    // Thai, Lao, Tibetan
      {0x1000, 0x109F},    // Myanmar
      {0x1100, 0x11FF},    // Hangul jamo
      {0x1780, 0x17FF},    // Khmer
      {0x2E80, 0x9FFF},    // Kana, Han
      {0xAC00, 0xD7FF},    // Hangul, whose particles attach to their words
      {0xF900, 0xFAFF},    // Han compatibility forms
      {0xFF66, 0xFFDC},    // Half-width kana and Hangul
      {0x1B000, 0x1B2FF},  // Kana supplements
      {0x20000, 0x3FFFF},  // Han supplements
  }};
  return std::any_of(scripts.begin(), scripts.end(),
                     [code](Span script) { return code >= script.first && code <= script.last; });
}

}  // namespace

bool is_ascii(std::string_view text) {
  char all = 0;
  for (const char byte : text) all = static_cast<char>(all | byte);
  return is_ascii(all);
}

bool is_valid_utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    if (is_stray(character)) return false;
    at += character.size;
  }
  return true;
}

std::string to_valid_utf8(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string valid;
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    append_character(valid, character.code);
    at += character.size;
  }
  return valid;
}

Character character_at(std::string_view text, size_t position) {
  if (is_ascii(text[position])) return {static_cast<char32_t>(text[position]), 1};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()) + position,
                                     static_cast<utf8proc_ssize_t>(text.size() - position), &code);
  if (size <= 0) return {replacement, 1};
  return {static_cast<char32_t>(code), static_cast<size_t>(size)};
}

Character character_before(std::string_view text, size_t position) {
  size_t start = position - 1;
  while (start > 0 && position - start < 4 && is_continuation(text[start])) --start;
  const Character character = character_at(text, start);
  return start + character.size == position ? character : Character{replacement, 1};
}

void append_character(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), size);
}

CharacterClass class_of(char32_t code) {
  if (code < 0x80) {
    const auto byte = static_cast<char>(code);
    if (is_ascii_word(byte)) return CharacterClass::word;
    if (is_spacing(byte)) return CharacterClass::spacing;
    const bool separates = byte == '"' || byte == '\'' || byte == '`' || byte == '\\';
    return separates ? CharacterClass::separator : CharacterClass::punctuation;
  }
  const auto point = static_cast<utf8proc_int32_t>(code);
  const utf8proc_category_t category = utf8proc_category(point);
  if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {
    return is_written_without_spaces(code) ? CharacterClass::ideograph : CharacterClass::word;
  }
  // Circled letters are symbols, yet have case; only words are folded.
  const bool has_case = utf8proc_tolower(point) != point || utf8proc_toupper(point) != point;
  return has_case ? CharacterClass::word : CharacterClass::separator;
}

bool is_word_boundary(std::string_view text, size_t position) {
  if (position == 0 || position >= text.size()) return true;
  const char before = text[position - 1];
  const char after = text[position];
  if (is_ascii(before) && is_ascii(after)) return !is_ascii_word(before) || !is_ascii_word(after);
  return class_of(character_before(text, position).code) != CharacterClass::word ||
         class_of(character_at(text, position).code) != CharacterClass::word;
}

char32_t fold_case(char32_t code) {
  if (code < 0x80) return static_cast<char32_t>(ascii_lower(static_cast<char>(code)));
  // The Turkish dotted and dotless i have case mappings but no simple folding.
  if (code == 0x130 || code == 0x131) return code;
  return static_cast<char32_t>(utf8proc_tolower(utf8proc_toupper(static_cast<utf8proc_int32_t>(code))));
}

std::string fold_case(std::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    if (character.size == 1) {
      folded += ascii_lower(text[at]);
    } else {
      append_character(folded, fold_case(character.code));
    }
    at += character.size;
  }
  return folded;
}

bool has_capital(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    if (utf8proc_isupper(static_cast<utf8proc_int32_t>(character.code)) != 0) return true;
    at += character.size;
  }
  return false;
}

}  // namespace descry
