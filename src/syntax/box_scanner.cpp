// Lucene's classic syntax, with the characters that OpenGrok escapes in each box taken as text.
#include <fmt/core.h>

#include "base/text.h"
#include "syntax/cursor.h"
#include "syntax/token.h"

namespace descry::syntax {
namespace {

using Type = Token::Type;

class BoxScanner {
 public:
  explicit BoxScanner(const Source& source)
      : source_(source), cursor_{source.text}, groups_{&prefix_of(source.box)} {}

  std::vector<Token> scan() {
    while (cursor_.skip_spacing()) {
      start_ = cursor_.at;
      if (!scan_operator()) scan_clause();
    }
    return std::move(tokens_);
  }

 private:
  void add(Type type, const Prefix* prefix = nullptr, const Value& value = {}) {
    tokens_.push_back({type, start_, cursor_.at, prefix, value});
  }

  bool is_lone_sign() const {
    return std::string_view("+-!").find(cursor_.peek()) != std::string_view::npos &&
           cursor_.rest().size() > 1 && is_spacing(cursor_.peek(1));
  }

  bool scan_operator() {
    if (is_lone_sign()) return false;
    if (cursor_.take("+")) {
      // AND is the default, so this changes nothing.
      if (cursor_.done() || cursor_.peek() == '+' || cursor_.peek() == '-') refuse_character(start_);
    } else if (cursor_.take("-") || cursor_.take("!")) {
      if (cursor_.peek() == '-') refuse_character(start_);
      add(Type::not_);
    } else if (cursor_.take(")")) {
      if (groups_.size() > 1) groups_.pop_back();
      add(Type::close, nullptr, with_suffixes({}));
    } else if (source_.box == Box::full && cursor_.take("*:*")) {
      add(Type::everything);
    } else {
      return scan_operator_word();
    }
    return true;
  }

  bool scan_operator_word() {
    Cursor ahead = cursor_;
    const std::string_view word = read_term(ahead, *groups_.back());
    const auto type = operator_named(word == "&&" ? "AND" : word == "||" ? "OR" : word);
    if (!type) return false;
    cursor_ = ahead;
    add(*type);
    return true;
  }

  void scan_clause() {
    const Prefix* prefix = groups_.back();
    if (const Prefix* named = source_.box == Box::full ? leading_prefix(cursor_.rest()) : nullptr) {
      prefix = named;
      cursor_.at += named->name.size() + 1;
      cursor_.skip_spacing();
    }
    if (prefix->takes_group() && cursor_.take("(")) {
      groups_.push_back(prefix);
      add(Type::open);
    } else {
      add(Type::value, prefix, with_suffixes(read_value(*prefix)));
    }
  }

  Value with_suffixes(Value value) {
    cursor_.read_suffixes(value);
    if (value.tilde && is_ascii_word(cursor_.peek())) refuse_character(cursor_.at);
    return value;
  }

  Value read_value(const Prefix& prefix) {
    const size_t start = cursor_.at;
    if (cursor_.peek() == '"' || (cursor_.peek() == '/' && starts_regex())) {
      const bool is_quote = cursor_.peek() == '"';
      const auto value = cursor_.read_delimited(is_quote ? Value::Shape::quoted : Value::Shape::slashed);
      if (!value) source_.refuse(start, is_quote ? "unclosed quote" : "unclosed slash", "close or escape it");
      if (value->text.empty() && !is_quote) refuse_character(start);
      return *value;
    }
    if (const auto range = cursor_.read_range()) return *range;
    if (is_lone_sign()) {
      ++cursor_.at;
    } else if (read_term(cursor_, prefix).empty()) {
      refuse_character(start);
    }
    return {.text = cursor_.since(start)};
  }

  // In the path box, slashes delimit a regex only in text that starts and ends with one.
  bool starts_regex() const {
    if (source_.box != Box::path) return true;
    const std::string_view text = trim(source_.text);
    Cursor ahead = cursor_;
    return text.starts_with('/') && text.ends_with('/') && ahead.read_delimited(Value::Shape::slashed) &&
           is_spacing(ahead.peek());
  }

  std::string_view read_term(Cursor& cursor, const Prefix& prefix) const {
    const size_t start = cursor.at;
    while (!is_spacing(cursor.peek())) {
      if (cursor.take("::")) continue;
      if (ends_term(cursor.peek(), prefix)) break;
      cursor.step();
    }
    return cursor.since(start);
  }

  bool ends_term(char byte, const Prefix& prefix) const {
    if (byte == ':') return source_.box == Box::full;
    if (byte == '/') return prefix.field != Field::path && prefix.syntax != ValueSyntax::name;
    if (prefix.syntax == ValueSyntax::regex) return byte == ')' && groups_.size() > 1;
    return std::string_view("!()^[]\"{}~").find(byte) != std::string_view::npos;
  }

  [[noreturn]] void refuse_character(size_t position) const {
    if (position >= source_.text.size()) source_.refuse(position, "missing term", "add one");
    source_.refuse(position, fmt::format("unexpected {}", source_.text[position]),
                   "put a backslash before it or quote the term");
  }

  const Source& source_;
  Cursor cursor_;
  size_t start_ = 0;
  std::vector<const Prefix*> groups_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> scan_box(const Source& source) { return BoxScanner(source).scan(); }

}  // namespace descry::syntax
