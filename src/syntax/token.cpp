#include "syntax/token.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"

namespace descry::syntax {

void Source::refuse(size_t position, std::string_view problem, std::string_view cure, ErrorKind kind) const {
  const std::string_view before = text.substr(0, position);
  const size_t column = 1 + before.size() - std::count_if(before.begin(), before.end(), is_continuation);
  throw SyntaxError(kind,
                    fmt::format("{} at column {} of the {}{}; {}", problem, column, name_of(box),
                                box == Box::line ? "" : " box", cure),
                    box, column);
}

bool has_field_term(std::string_view line, std::span<const Token> tokens) {
  return std::any_of(tokens.begin(), tokens.end(), [line](const Token& token) {
    return token.type != Token::Type::verbatim && leading_prefix(token.of(line)) != nullptr;
  });
}

std::optional<Token::Type> operator_named(std::string_view word) {
  if (word == "AND") return Token::Type::and_;
  if (word == "OR") return Token::Type::or_;
  if (word == "NOT") return Token::Type::not_;
  return std::nullopt;
}

}  // namespace descry::syntax
