// What the lexer gives.
#pragma once

#include <cstdint>

namespace descry::lang {

enum class TokenKind : uint8_t {
  comment,
  string,
  include,  // The file named by an #include, with its brackets or quotes.
  identifier,
  keyword,  // A preprocessor directive's name too.
  number,
  punctuation,  // One character.
};

struct Token {
  uint32_t begin = 0;
  uint32_t end = 0;
  TokenKind kind = TokenKind::punctuation;
  bool operator==(const Token&) const = default;
};

}  // namespace descry::lang
