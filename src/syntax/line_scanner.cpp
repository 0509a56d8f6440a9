// The one-line query. Field terms, phrases and operators are picked out; the rest is left as it was typed.
// A bracket, quote or minus sign may equally belong to pasted code, so its neighbours decide.
#include <algorithm>

#include "syntax/cursor.h"
#include "syntax/pieces.h"
#include "syntax/token.h"

namespace descry::syntax {
namespace {

using Type = Token::Type;
using Shape = Value::Shape;

bool is_operator(const Token& token) { return token.type <= Type::not_; }

// As after `x =`, `f(a,` or `#include`.
bool awaits_operand(std::string_view code) {
  return code.starts_with('#') || std::string_view(",(=[{?:").find(code.back()) != std::string_view::npos ||
         std::none_of(code.begin(), code.end(),
                      [](char byte) { return is_ascii_word(byte) || !is_ascii(byte); });
}

class LineScanner {
 public:
  LineScanner(const Source& source, Mode mode) : source_(source), mode_(mode), cursor_{source.text} {}

  std::vector<Token> scan() {
    while (cursor_.skip_spacing()) {
      start_ = cursor_.at;
      if (scan_close() || scan_field_term()) continue;
      if (mode_ == Mode::automatic || group_prefix() != nullptr) {
        if (scan_open() || scan_operator() || scan_group_value() || scan_phrase()) continue;
      }
      scan_plain();
    }
    while (!brackets_.empty()) close_bracket(false);
    return std::move(tokens_);
  }

 private:
  struct Bracket {
    size_t token;
    size_t structure_before;
    const Prefix* prefix;
  };

  void add(Type type, const Prefix* prefix = nullptr, const Value& value = {}) {
    tokens_.push_back({type, start_, cursor_.at, prefix, value});
    start_ = cursor_.at;
  }

  const Prefix* group_prefix() const { return brackets_.empty() ? nullptr : brackets_.back().prefix; }

  bool at_end_of_term(Cursor cursor) const {
    for (size_t open = brackets_.size(); open > 0 && cursor.take(")"); --open) {
      Value ignored;
      cursor.read_suffixes(ignored);
    }
    return is_spacing(cursor.peek());
  }

  bool follows_operand() const {
    if (tokens_.empty()) return false;
    const Token& last = tokens_.back();
    return last.type != Type::verbatim || !awaits_operand(last.of(source_.text));
  }

  void open_bracket(const Prefix* prefix) {
    brackets_.push_back({tokens_.size(), structure_, prefix});
    add(Type::open);
  }

  bool scan_open() {
    const Prefix* prefix = group_prefix();
    if (cursor_.take("-(")) {
      --cursor_.at;
      add(Type::not_);
    }
    if (!cursor_.take("(")) return false;
    open_bracket(prefix);
    return true;
  }

  bool scan_close() {
    if (brackets_.empty() || code_depth_ > 0 || cursor_.peek() != ')' || !at_end_of_term(cursor_))
      return false;
    ++cursor_.at;
    Value value;
    cursor_.read_suffixes(value);
    add(Type::close, nullptr, value);
    if (!close_bracket(true)) tokens_.back().type = Type::verbatim;
    return true;
  }

  // Decides whether the innermost bracket is an operator's, and if not, turns it into code.
  bool close_bracket(bool is_closed) {
    const Bracket bracket = brackets_.back();
    brackets_.pop_back();
    if (bracket.prefix != nullptr || structure_ > bracket.structure_before) return true;
    Token* before = bracket.token > 0 ? &tokens_[bracket.token - 1] : nullptr;
    const bool has_sign = before != nullptr && before->type == Type::not_ && before->of(source_.text) == "-";
    const bool follows_operator = before != nullptr && is_operator(*before) && !has_sign;
    const bool starts_operand = before == nullptr || before->type == Type::open;
    if (is_closed && (follows_operator || (starts_operand && operator_follows()))) return true;
    if (has_sign) before->type = Type::verbatim;
    tokens_[bracket.token].type = Type::verbatim;
    return false;
  }

  bool operator_follows() const {
    Cursor ahead = cursor_;
    ahead.skip_spacing();
    return read_operator(ahead).has_value();
  }

  static std::optional<Type> read_operator(Cursor& cursor) {
    const size_t start = cursor.at;
    while (is_ascii_upper(cursor.peek())) ++cursor.at;
    return is_spacing(cursor.peek()) || cursor.peek() == '(' ? operator_named(cursor.since(start))
                                                             : std::nullopt;
  }

  bool scan_operator() {
    Cursor ahead = cursor_;
    auto type = read_operator(ahead);
    // AND(x, y) is a call.
    if (type && ahead.peek() == '(' && group_prefix() == nullptr) return false;
    if (!type) {
      ahead = cursor_;
      if (!ahead.take("*:*") || !at_end_of_term(ahead)) return false;
      type = Type::everything;
    }
    cursor_ = ahead;
    add_structure(*type);
    return true;
  }

  void add_structure(Type type, const Prefix* prefix = nullptr, const Value& value = {}) {
    add(type, prefix, value);
    ++structure_;
    code_depth_ = 0;
  }

  static bool take_sign(Cursor& cursor) {
    return !cursor.take("+") && (cursor.take("-") || cursor.take("!"));
  }

  bool scan_field_term() {
    Cursor ahead = cursor_;
    const bool is_negated = take_sign(ahead);
    const Prefix* prefix = leading_prefix(ahead.rest());
    if (prefix == nullptr) return false;
    const size_t name_start = ahead.at;
    ahead.at += prefix->name.size() + 1;
    if (at_end_of_term(ahead)) return false;
    const bool opens_group = prefix->takes_group() && ahead.take("(");
    const auto value = opens_group ? Value{} : read_value(ahead, *prefix);
    if (!value) return false;
    cursor_.at = name_start;
    if (is_negated) add(Type::not_);
    start_ = name_start;
    cursor_ = ahead;
    if (opens_group) {
      ++structure_;
      code_depth_ = 0;
      open_bracket(prefix);
    } else {
      add_structure(Type::value, prefix, *value);
    }
    return true;
  }

  bool scan_group_value() {
    const Prefix* prefix = group_prefix();
    if (prefix == nullptr) return false;
    if (!at_end_of_term({source_.text, cursor_.at + 1}) && take_sign(cursor_)) add(Type::not_);
    const auto value = read_value(cursor_, *prefix);
    if (!value) source_.refuse(cursor_.at, "text after a closing quote", "put a space before it");
    add_structure(Type::value, prefix, *value);
    return true;
  }

  // Nothing if the value runs on like code: type:"string",
  std::optional<Value> read_value(Cursor& cursor, const Prefix& prefix) const {
    if (cursor.peek() == '"') {
      auto quoted = cursor.read_delimited(Shape::quoted);
      if (!quoted) source_.refuse(cursor.at, "unclosed quote", "close it, or write \\\" for a quote itself");
      return finish_value(cursor, quoted);
    }
    const bool has_patterns = prefix.syntax == ValueSyntax::lucene || prefix.syntax == ValueSyntax::regex ||
                              prefix.field == Field::project;
    if (const auto slashed = has_patterns ? read_slashed(cursor, prefix) : std::nullopt) return slashed;
    if (Cursor ahead = cursor; prefix.syntax == ValueSyntax::lucene) {
      if (const auto range = finish_value(ahead, ahead.read_range())) {
        cursor = ahead;
        return range;
      }
    }
    return read_bare(cursor, prefix);
  }

  std::optional<Value> finish_value(Cursor& cursor, std::optional<Value> value) const {
    if (value) cursor.read_suffixes(*value);
    return at_end_of_term(cursor) ? value : std::nullopt;
  }

  std::optional<Value> read_slashed(Cursor& cursor, const Prefix& prefix) const {
    // file:/lib/ means that directory, whose slashes a regex matches as they are.
    if (cursor.peek() != '/' || prefix.name == "file") return std::nullopt;
    const bool is_regex_field = prefix.name == "regex";
    for (Cursor ahead = cursor; ahead.read_delimited(Shape::slashed); --ahead.at) {
      Cursor after = ahead;
      const std::string_view inside = source_.text.substr(cursor.at + 1, ahead.at - cursor.at - 2);
      if (const auto value = finish_value(after, Value{.shape = Shape::slashed, .text = inside})) {
        cursor = after;
        return value;
      }
      if (!is_regex_field) return std::nullopt;
    }
    if (is_regex_field) source_.refuse(cursor.at, "unclosed regex", "end it with a slash");
    return std::nullopt;
  }

  Value read_bare(Cursor& cursor, const Prefix& prefix) const {
    const size_t start = cursor.at;
    for (size_t depth = 0; !is_spacing(cursor.peek()); cursor.step()) {
      const char byte = cursor.peek();
      if (byte == '(') {
        ++depth;
      } else if (byte == ')' && depth > 0) {
        --depth;
      } else if (cursor.at > start && (byte == ')' || prefix.syntax == ValueSyntax::lucene)) {
        Cursor ahead = cursor;
        if (const auto value = finish_value(ahead, Value{.text = cursor.since(start)})) {
          cursor = ahead;
          return *value;
        }
      }
    }
    return {.text = cursor.since(start)};
  }

  bool scan_phrase() {
    if (!tokens_.empty() && !follows_operand()) return false;
    Cursor ahead = cursor_;
    const bool is_negated = take_sign(ahead);
    const size_t quote = ahead.at;
    if (ahead.peek() != '"') return false;
    const auto phrase = finish_value(ahead, ahead.read_delimited(Shape::quoted));
    if (!phrase) return false;
    cursor_.at = quote;
    if (is_negated) add(Type::not_);
    cursor_ = ahead;
    add(Type::value, &prefix_of(Box::line), *phrase);
    return true;
  }

  void scan_plain() {
    while (!is_spacing(cursor_.peek())) {
      const char byte = cursor_.peek();
      if (mode_ == Mode::automatic && byte == '"' && has_closing_quote_) {
        has_closing_quote_ = cursor_.read_delimited(Shape::quoted).has_value();
        if (has_closing_quote_) continue;
      }
      if (byte == '(') ++code_depth_;
      if (byte == ')' && code_depth_ > 0) {
        --code_depth_;
      } else if (byte == ')' && !brackets_.empty()) {
        if (at_end_of_term(cursor_)) break;
        close_bracket(false);
      }
      ++cursor_.at;
    }
    const std::string_view text = cursor_.since(start_);
    if (mode_ == Mode::automatic && text.starts_with('-') && is_word(text.substr(1)) &&
        !is_ascii_digit(text[1]) && follows_operand()) {
      tokens_.push_back({Type::not_, start_, start_ + 1});
      ++start_;
    }
    add(Type::verbatim);
  }

  const Source& source_;
  Mode mode_;
  Cursor cursor_;
  size_t start_ = 0;
  std::vector<Bracket> brackets_;
  size_t structure_ = 0;   // Operators and field terms so far.
  size_t code_depth_ = 0;  // Brackets that are open in pasted code.
  bool has_closing_quote_ = true;
  std::vector<Token> tokens_;
};

bool is_excluded_word(const std::vector<Token>& tokens, size_t index) {
  return index > 0 && tokens[index].type == Type::verbatim && tokens[index - 1].type == Type::not_ &&
         tokens[index - 1].end == tokens[index].begin;
}

// A phrase or an excluded word that code touches is part of it, as is an excluded word that code follows:
// ("boot") and `gcc -c main.c`.
void extend_code(std::string_view text, std::vector<Token>& tokens) {
  bool code_follows = false;
  for (size_t index = tokens.size(); index-- > 0;) {
    Token& token = tokens[index];
    const bool is_touched = code_follows && tokens[index + 1].begin == token.end;
    const bool touches =
        index > 0 && tokens[index - 1].type == Type::verbatim && tokens[index - 1].end == token.begin;
    const bool is_unnamed =
        token.type == Type::not_ || (token.type == Type::value && text[token.begin] == '"');
    if (is_unnamed && (is_touched || touches)) token.type = Type::verbatim;
    code_follows = token.type == Type::verbatim && (code_follows || !is_word(token.of(text)));
  }
}

// Joins each run of verbatim tokens into one, or if they are all words, marks them so.
std::vector<Token> join_runs(std::string_view text, const std::vector<Token>& tokens, Mode mode) {
  std::vector<Token> joined;
  for (size_t first = 0, last = 0; first < tokens.size(); first = ++last) {
    if (tokens[first].type != Type::verbatim) {
      joined.push_back(tokens[first]);
      continue;
    }
    if (!is_excluded_word(tokens, first)) {
      while (last + 1 < tokens.size() && tokens[last + 1].type == Type::verbatim) ++last;
    }
    const auto begin = tokens.begin() + first;
    const auto end = tokens.begin() + last + 1;
    if (mode == Mode::automatic &&
        std::all_of(begin, end, [&](const Token& token) { return is_word(token.of(text)); })) {
      std::for_each(begin, end,
                    [&](const Token& token) { joined.push_back({Type::word, token.begin, token.end}); });
    } else {
      joined.push_back({Type::verbatim, tokens[first].begin, tokens[last].end});
    }
  }
  return joined;
}

}  // namespace

std::vector<Token> scan_line(const Source& source, Mode mode) {
  std::vector<Token> tokens = LineScanner(source, mode).scan();
  if (mode == Mode::automatic) extend_code(source.text, tokens);
  tokens = join_runs(source.text, tokens, mode);
  // Spacing at the ends of literal text or a regex is meant.
  if (mode != Mode::automatic && tokens.size() == 1 && tokens.front().type == Type::verbatim) {
    tokens.front() = {Type::verbatim, 0, source.text.size()};
  }
  return tokens;
}

}  // namespace descry::syntax
