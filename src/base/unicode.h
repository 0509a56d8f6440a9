// What a character is, for searching: its class and its case. Text is UTF-8.
// The index's keys depend on these answers, so they are part of its format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace descry {

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool is_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_ascii_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr char ascii_lower(char byte) { return is_ascii_upper(byte) ? static_cast<char>(byte | 0x20) : byte; }
constexpr bool is_ascii_letter(char byte) { return ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z'; }
constexpr bool is_ascii_word(char byte) {
  return is_ascii_letter(byte) || is_ascii_digit(byte) || byte == '_';
}
constexpr bool is_spacing(char byte) { return static_cast<unsigned char>(byte) <= ' '; }
constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

bool is_ascii(std::string_view text);
bool is_valid_utf8(std::string_view text);
// Replaces each byte that is not part of a character with U+FFFD.
std::string to_valid_utf8(std::string_view text);

struct Character {
  char32_t code;  // U+FFFD for a stray byte.
  size_t size;
};

// The character that starts, or ends, at `position`.
Character character_at(std::string_view text, size_t position);
Character character_before(std::string_view text, size_t position);
void append_character(std::string& text, char32_t code);

enum class CharacterClass {
  spacing,      // ASCII white space and control characters.
  word,         // Letters, numbers, marks and the underscore; a run of them is a word.
  ideograph,    // Of a script written without spaces; each is a word by itself.
  punctuation,  // The other ASCII characters, except the separators.
  separator,    // Quotes, the backslash and non-ASCII punctuation, which phrases ignore.
};

CharacterClass class_of(char32_t code);

// Whether no word continues across `position`.
bool is_word_boundary(std::string_view text, size_t position);

// Unicode's simple case folding.
char32_t fold_case(char32_t code);
std::string fold_case(std::string_view text);
bool has_capital(std::string_view text);

}  // namespace descry
