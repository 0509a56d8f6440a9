// What the two scanners, of the one-line query and of OpenGrok's boxes, hand to the one grammar.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/parser.h"
#include "syntax/prefixes.h"

namespace descry::syntax {

// The text of one box.
struct Source {
  std::string_view text;
  Box box = Box::line;

  // Throws a SyntaxError: "PROBLEM at column N of the BOX; CURE".
  [[noreturn]] void refuse(size_t position, std::string_view problem, std::string_view cure,
                           ErrorKind kind = ErrorKind::invalid_input) const;
};

struct Value {
  enum class Shape : uint8_t { bare, quoted, slashed, range };

  Shape shape = Shape::bare;
  std::string_view text;  // Inside its delimiters, with its escapes. For a range, the lower bound.
  std::string_view upper;
  bool includes_lower = true;
  bool includes_upper = true;
  std::optional<float> tilde;  // The number after `~`.
  float boost = 1;
};

struct Token {
  enum class Type : uint8_t {
    and_,
    or_,
    not_,
    open,
    close,       // Its value holds the group's boost.
    everything,  // *:*
    value,       // Of its prefix.
    word,        // A plain word of the one-line query.
    verbatim,    // Pasted code, or with a switch on, literal text or a regex.
  };

  Type type = Type::verbatim;
  size_t begin = 0;
  size_t end = 0;
  const Prefix* prefix = nullptr;
  Value value;

  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
};

// Lucene's classic syntax. Throws where Lucene would.
std::vector<Token> scan_box(const Source& source);
// Whatever is not a field term, a phrase or an operator becomes words or verbatim text.
std::vector<Token> scan_line(const Source& source, Mode mode);

bool has_field_term(std::string_view line, std::span<const Token> tokens);
// AND, OR or NOT.
std::optional<Token::Type> operator_named(std::string_view word);

}  // namespace descry::syntax
