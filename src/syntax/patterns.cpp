#include "syntax/patterns.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "syntax/cursor.h"

namespace descry::syntax {
namespace {

bool is_operator(char byte) {
  return std::string_view("\\.+*?()|[]{}^$").find(byte) != std::string_view::npos;
}

// From the opening bracket here; leaves the cursor behind the closing one.
std::optional<std::string_view> read_class(Cursor& cursor) {
  Cursor inside{cursor.text, cursor.at + 1};
  if (!inside.take("^")) inside.take("!");
  inside.take("]");
  while (!inside.done() && inside.peek() != ']') inside.step();
  if (inside.done()) return std::nullopt;
  const std::string_view members = inside.since(cursor.at + 1);
  cursor.at = inside.at + 1;
  return members;
}

std::string read_literal(Cursor& cursor) {
  cursor.step();
  return escape_regex(cursor.text.substr(cursor.at - 1, 1));
}

// <1-10>. Bounds of equal width fix the width; otherwise leading zeros are allowed.
std::optional<std::string> read_interval(Cursor& cursor) {
  constexpr int64_t most_numbers = 256;
  const size_t size = cursor.rest().find('>');
  if (size == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> bounds = split(cursor.rest().substr(1, size - 1), '-');
  if (bounds.size() != 2) return std::nullopt;
  const auto low = parse_integer(bounds[0]);
  const auto high = parse_integer(bounds[1]);
  if (!low || !high || *high < *low || *high - *low >= most_numbers) return std::nullopt;
  const size_t width = bounds[0].size() == bounds[1].size() ? bounds[0].size() : 1;
  std::string numbers;
  for (int64_t step = 0; step <= *high - *low; ++step) numbers += fmt::format("|{:0{}}", *low + step, width);
  cursor.at += size + 1;
  return fmt::format("(?:{}(?:{}))", bounds[0].size() == bounds[1].size() ? "" : "0*", numbers.substr(1));
}

// The first closing bracket without a partner, or else the last such opening one.
size_t find_unpaired_bracket(std::string_view regex) {
  std::vector<size_t> open;
  for (Cursor cursor{regex}; !cursor.done();) {
    if (cursor.take("\\Q")) {
      cursor.at = std::min(regex.find("\\E", cursor.at), regex.size());
    } else if (cursor.peek() != '[' || !read_class(cursor)) {
      if (cursor.peek() == '(') open.push_back(cursor.at);
      if (cursor.peek() == ')' && open.empty()) return cursor.at;
      if (cursor.peek() == ')') open.pop_back();
      cursor.step();
    }
  }
  return open.empty() ? 0 : open.back();
}

}  // namespace

// RE2::QuoteMeta escapes every space and slash too, which is hard to read in a query.
std::string escape_regex(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (is_operator(byte)) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

std::optional<std::string> literal_of(std::string_view regex) {
  std::string text;
  for (size_t at = 0; at < regex.size(); ++at) {
    const bool is_escaped = regex[at] == '\\' && at + 1 < regex.size();
    const char byte = regex[is_escaped ? ++at : at];
    if (is_escaped ? !is_ascii(byte) || is_ascii_word(byte) : is_operator(byte)) return std::nullopt;
    text += byte;
  }
  if (text.empty() || !is_valid_utf8(text)) return std::nullopt;
  return text;
}

std::optional<std::string> regex_problem(std::string_view regex) {
  if (literal_of(regex)) return std::nullopt;
  const RE2 compiled(std::string(regex), RE2::Quiet);
  if (compiled.ok()) return std::nullopt;
  return compiled.error().substr(0, compiled.error().find(": "));
}

size_t place_of_regex_problem(std::string_view regex) {
  const RE2 compiled(std::string(regex), RE2::Quiet);
  // RE2 quotes the faulty part: for round brackets that is the whole regex, and for a square one the rest.
  const std::string& part = compiled.error_arg();
  switch (compiled.error_code()) {
    case RE2::ErrorMissingParen:
    case RE2::ErrorUnexpectedParen: return find_unpaired_bracket(regex);
    case RE2::ErrorMissingBracket: return regex.size() - part.size();
    case RE2::ErrorTrailingBackslash: return regex.size() - 1;
    default: break;
  }
  const size_t place = regex.find(part);
  return place == std::string_view::npos ? 0 : place;
}

std::string regex_of_glob(std::string_view glob) {
  std::string regex;
  size_t open_braces = 0;
  for (Cursor cursor{glob}; !cursor.done();) {
    const bool starts_part = cursor.at == 0 || glob[cursor.at - 1] == '/';
    if (starts_part && cursor.take("**/")) {
      regex += "(?:.*/)?";
    } else if (starts_part && cursor.rest() == "**") {
      cursor.take("**");
      regex += ".*";
    } else if (cursor.take("*")) {
      regex += "[^/]*";
    } else if (cursor.take("?")) {
      regex += "[^/]";
    } else if (cursor.take("{")) {
      ++open_braces;
      regex += "(?:";
    } else if (open_braces > 0 && cursor.take(",")) {
      regex += '|';
    } else if (open_braces > 0 && cursor.take("}")) {
      --open_braces;
      regex += ')';
    } else if (const auto members = cursor.peek() == '[' ? read_class(cursor) : std::nullopt) {
      regex += members->starts_with('!') ? fmt::format("[^{}]", members->substr(1))
                                         : fmt::format("[{}]", *members);
    } else {
      regex += read_literal(cursor);
    }
  }
  return regex;
}

Translation regex_of_lucene(std::string_view pattern) {
  std::string regex;
  for (Cursor cursor{pattern}; !cursor.done();) {
    const size_t start = cursor.at;
    const char byte = cursor.peek();
    if (byte == '&' || byte == '~' || byte == '#') return {.obstacle = start};
    if (cursor.take("@")) {
      regex += "(?:.*)";
    } else if (byte == '"') {
      const auto literal = cursor.read_delimited(Value::Shape::quoted);
      if (!literal) return {.obstacle = start};
      regex += "(?:";
      for (const char member : literal->text) {
        const bool is_plain = is_ascii_word(member) || !is_ascii(member);
        regex += is_plain ? std::string(1, member) : fmt::format("\\x{:02x}", static_cast<int>(member));
      }
      regex += ')';
    } else if (byte == '<') {
      const auto numbers = read_interval(cursor);
      if (!numbers) return {.obstacle = start};
      regex += *numbers;
    } else {
      if (byte != '[' || !read_class(cursor)) cursor.step();
      regex += cursor.since(start);
    }
  }
  return {.regex = regex};
}

}  // namespace descry::syntax
