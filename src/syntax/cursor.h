// A position in a query's text, and the reading of what both scanners spell alike.
#pragma once

#include <optional>
#include <string_view>

#include "base/unicode.h"
#include "syntax/token.h"

namespace descry::syntax {

// Cheap to copy, which is how to look ahead. A read that fails does not move it.
struct Cursor {
  std::string_view text;
  size_t at = 0;

  bool done() const { return at >= text.size(); }
  // The end reads as spacing.
  char peek(size_t ahead = 0) const { return at + ahead < text.size() ? text[at + ahead] : ' '; }
  std::string_view rest() const { return text.substr(at); }
  std::string_view since(size_t start) const { return text.substr(start, at - start); }

  bool take(std::string_view expected);
  // Returns whether anything is left.
  bool skip_spacing();
  // Over one byte, or a backslash and what it escapes.
  void step() { at += peek() == '\\' && at + 1 < text.size() ? 2 : 1; }

  // From the delimiter here to the next one that is not escaped.
  std::optional<Value> read_delimited(Value::Shape shape);
  // [a TO b] or {a TO b}
  std::optional<Value> read_range();
  // ~, ~N and ^N
  void read_suffixes(Value& value);

 private:
  std::optional<float> read_number();
  std::optional<std::string_view> read_bound();
};

}  // namespace descry::syntax
