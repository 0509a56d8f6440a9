// The lexer's second stage: names, numbers and punctuation.
#include <algorithm>

#include "base/unicode.h"
#include "lang/lexer.h"
#include "lang/lexer_tables.h"

namespace descry::lang {
namespace {

class CodeSplitter {
 public:
  CodeSplitter(const Language& language, std::string_view text, std::vector<Token>& tokens)
      : tables_(language.tables()),
        has_preprocessor_(language.description().has_preprocessor),
        sigils_(language.description().sigils),
        text_(text),
        tokens_(tokens) {}

  void split(size_t at, size_t end) {
    while (at < end) {
      const ByteRole role = tables_.roles[static_cast<uint8_t>(text_[at])];
      if (role == ByteRole::spacing) {
        ++at;
      } else if (role == ByteRole::punctuation) {
        at = text_[at] == '#' ? add_hash(at, end) : add(at, at + 1, TokenKind::punctuation);
      } else if (role == ByteRole::digit) {
        at = add(at, number_end(at, end), TokenKind::number);
      } else if (const size_t last = name_end(at, end); last > at) {
        const bool is_keyword =
            tables_.keywords.contains({text_.data() + at, last - at}) && !follows_sigil(at);
        at = add(at, last, is_keyword ? TokenKind::keyword : TokenKind::identifier);
      } else {
        at = add(at, std::min(end, at + character_at(text_, at).size), TokenKind::punctuation);
      }
    }
  }

 private:
  size_t add(size_t begin, size_t end, TokenKind kind) {
    Token& token = tokens_.emplace_back();
    token.begin = static_cast<uint32_t>(begin);
    token.end = static_cast<uint32_t>(end);
    token.kind = kind;
    return end;
  }

  bool follows_sigil(size_t at) const {
    return at > 0 && std::find(sigils_.begin(), sigils_.end(), text_[at - 1]) != sigils_.end();
  }

  // A `#`, and the name of the directive if it starts one.
  size_t add_hash(size_t at, size_t end) {
    size_t name = add(at, at + 1, TokenKind::punctuation);
    if (!has_preprocessor_) return name;
    while (at > 0 && (text_[at - 1] == ' ' || text_[at - 1] == '\t')) --at;
    const bool continues_line = at > 1 && text_[at - 2] == '\\';
    if (at > 0 && (text_[at - 1] != '\n' || continues_line)) return name;
    while (name < end && (text_[name] == ' ' || text_[name] == '\t')) ++name;
    if (name == end || !is_ascii_letter(text_[name])) return name;
    return add(name, name_end(name, end), TokenKind::keyword);
  }

  size_t name_end(size_t at, size_t end) const {
    while (true) {
      while (at < end && tables_.continues_name[static_cast<uint8_t>(text_[at])]) ++at;
      if (at == end || is_ascii(text_[at])) return at;
      const Character character = character_at(text_, at);
      const CharacterClass type = class_of(character.code);
      if (type != CharacterClass::word && type != CharacterClass::ideograph) return at;
      at = std::min(end, at + character.size);
    }
  }

  // Takes in 1'000, 8'hFF, 1.5e-3 and 0x1p+4, but not the dots of 1..5 or 1.max(2).
  size_t number_end(size_t begin, size_t end) const {
    const bool is_hexadecimal = begin + 1 < end && ascii_lower(text_[begin + 1]) == 'x';
    size_t at = begin;
    for (; at < end; ++at) {
      const char byte = text_[at];
      if (is_ascii_word(byte)) continue;
      const char next = at + 1 < end ? text_[at + 1] : ' ';
      const bool is_exponent_sign =
          (byte == '+' || byte == '-') && ascii_lower(text_[at - 1]) == (is_hexadecimal ? 'p' : 'e');
      const bool continues = byte == '\''  ? is_ascii_word(next)
                             : byte == '.' ? is_fraction(at + 1, end)
                                           : is_exponent_sign && is_ascii_digit(next);
      if (!continues) break;
    }
    return at;
  }

  // Digits, or the suffix of `1.f`.
  bool is_fraction(size_t at, size_t end) const {
    if (at == end) return false;
    return is_ascii_digit(text_[at]) ||
           (ascii_lower(text_[at]) == 'f' && (at + 1 == end || !is_ascii_word(text_[at + 1])));
  }

  const LexerTables& tables_;
  bool has_preprocessor_;
  std::string_view sigils_;
  std::string_view text_;
  std::vector<Token>& tokens_;
};

}  // namespace

void tokenize(const Language& language, std::string_view text, Range part, std::span<const Token> regions,
              std::vector<Token>& tokens) {
  CodeSplitter splitter(language, text, tokens);
  size_t at = part.begin;
  for (const Token& region : regions) {
    splitter.split(at, std::min(region.begin, part.end));
    tokens.push_back(region);
    at = region.end;
  }
  splitter.split(at, part.end);
}

void tokenize(const Language& language, std::string_view text, std::span<const Token> regions,
              std::vector<Token>& tokens) {
  tokenize(language, text, {0, static_cast<uint32_t>(text.size())}, regions, tokens);
}

std::vector<Token> tokenize(const Language& language, std::string_view text) {
  LexerState state;
  std::vector<Token> regions;
  find_regions(language, text, state, regions);
  std::vector<Token> tokens;
  tokenize(language, text, regions, tokens);
  return tokens;
}

}  // namespace descry::lang
