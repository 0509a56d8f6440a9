#include "syntax/cursor.h"

#include <charconv>

namespace descry::syntax {

bool Cursor::take(std::string_view expected) {
  if (!rest().starts_with(expected)) return false;
  at += expected.size();
  return true;
}

bool Cursor::skip_spacing() {
  while (!done() && is_spacing(peek())) ++at;
  return !done();
}

std::optional<Value> Cursor::read_delimited(Value::Shape shape) {
  Cursor inside{text, at + 1};
  while (!inside.done() && inside.peek() != peek()) inside.step();
  if (inside.done()) return std::nullopt;
  const Value value{.shape = shape, .text = inside.since(at + 1)};
  at = inside.at + 1;
  return value;
}

std::optional<Value> Cursor::read_range() {
  if (peek() != '[' && peek() != '{') return std::nullopt;
  Cursor inside{text, at + 1};
  const auto lower = inside.read_bound();
  if (!lower || !inside.take("TO ")) return std::nullopt;
  const auto upper = inside.read_bound();
  if (!upper || (inside.peek() != ']' && inside.peek() != '}')) return std::nullopt;
  const Value value{.shape = Value::Shape::range,
                    .text = *lower,
                    .upper = *upper,
                    .includes_lower = peek() == '[',
                    .includes_upper = inside.peek() == ']'};
  at = inside.at + 1;
  return value;
}

std::optional<std::string_view> Cursor::read_bound() {
  skip_spacing();
  const size_t start = at;
  std::string_view bound;
  if (const auto quoted = peek() == '"' ? read_delimited(Value::Shape::quoted) : std::nullopt) {
    bound = quoted->text;
  } else {
    while (!is_spacing(peek()) && peek() != ']' && peek() != '}') step();
    if (at == start) return std::nullopt;
    if (since(start) != "*") bound = since(start);
  }
  skip_spacing();
  return bound;
}

void Cursor::read_suffixes(Value& value) {
  constexpr float default_edits = 2;
  const auto read_tilde = [&] {
    if (value.tilde || !take("~")) return;
    value.tilde = read_number().value_or(value.shape == Value::Shape::quoted ? 0 : default_edits);
  };
  read_tilde();
  if (peek() != '^' || !is_ascii_digit(peek(1))) return;
  ++at;
  value.boost = *read_number();
  read_tilde();
}

std::optional<float> Cursor::read_number() {
  constexpr float largest = 1e6F;
  if (!is_ascii_digit(peek())) return std::nullopt;
  float number = largest;
  const char* end = text.data() + text.size();
  at = std::from_chars(text.data() + at, end, number, std::chars_format::fixed).ptr - text.data();
  return number < largest ? number : largest;
}

}  // namespace descry::syntax
