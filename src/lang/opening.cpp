#include "lang/opening.h"

#include "base/unicode.h"
#include "lang/word_list.h"

namespace descry::lang {
namespace {

using Effect = Opening::Effect;

constexpr size_t longest_character_escape = 12;  // '\u{10FFFF}'

bool is_in(std::string_view set, char byte) {
  const char wanted = is_ascii_word(byte) || !is_ascii(byte) ? 'a' : byte;
  return std::find(set.begin(), set.end(), wanted) != set.end();
}

}  // namespace

std::optional<Opening> OpeningMatcher::match(const SpanRule& rule, size_t at) {
  if (!fits_context(rule, at)) return std::nullopt;
  Opening opening{Effect::opens, at, at + rule.open.size(), {.rule = &rule, .parts = rule.parts}};
  if (rule.form == Form::hashed) {
    while (at - opening.begin < longest_tag && byte_at(opening.begin - 1) == '#') --opening.begin;
    opening.span.tag = text_.substr(opening.begin, at - opening.begin);
    if (opening.span.tag.empty() && rule.prefixes.empty()) return std::nullopt;
  }
  if (!rule.prefixes.empty()) {
    const std::string_view prefix = word_before(opening.begin);
    if (!is_listed(rule.prefixes, prefix)) return std::nullopt;
    opening.begin -= prefix.size();
  }
  if (!read_form(opening)) return std::nullopt;
  return opening;
}

size_t OpeningMatcher::skip_blanks(size_t at) const {
  while (is_blank(byte_at(at))) ++at;
  return at;
}

size_t OpeningMatcher::skip_word(size_t at) const {
  while (is_ascii_word(byte_at(at))) ++at;
  return at;
}

std::string_view OpeningMatcher::word_before(size_t at) const {
  size_t begin = at;
  while (at - begin < longest_tag && is_ascii_word(byte_at(begin - 1))) --begin;
  return text_.substr(begin, at - begin);
}

bool OpeningMatcher::fits_context(const SpanRule& rule, size_t at) const {
  const char previous = byte_at(at - 1);
  const char next = byte_at(at + rule.open.size());
  if (!rule.touching.empty() && !is_in(rule.touching, previous)) return false;
  if (!rule.before.empty() && !is_in(rule.before, next)) return false;
  if (is_in(rule.not_before, next)) return false;
  if (is_in(rule.not_touching, previous)) return is_listed(rule.after_words, word_before(at));
  if (rule.column != 0) {
    if (at + 1 < rule.column || byte_at(at - rule.column) != '\n') return false;
    if (text_.substr(at + 1 - rule.column, rule.column - 1).find('\n') != std::string_view::npos)
      return false;
  }
  if (rule.after.empty()) return true;
  while (is_blank(byte_at(at - 1))) --at;
  return is_in(rule.after, byte_at(at - 1)) || is_listed(rule.after_words, word_before(at));
}

bool OpeningMatcher::read_form(Opening& opening) {
  switch (opening.span.rule->form) {
    case Form::quoted_byte:
      if (byte_at(opening.end) != '\n') ++opening.end;
      [[fallthrough]];
    case Form::code: opening.effect = Effect::none; return true;
    case Form::digit_group: return read_digit_groups(opening);
    case Form::character: return read_character(opening);
    case Form::regex: return read_regex(opening);
    case Form::include: return read_include(opening);
    case Form::tagged: return read_tag(opening);
    case Form::delimited: return read_delimiter(opening);
    case Form::here_document: return read_here_word(opening);
    case Form::indented_block: return read_block_header(opening);
    case Form::indented_comment: return read_comment_header(opening);
    default: return true;
  }
}

bool OpeningMatcher::read_digit_groups(Opening& opening) const {
  const std::string_view digits = word_before(opening.begin);
  if (digits.empty() || !is_ascii_digit(digits[0]) || !is_ascii_word(byte_at(opening.end))) return false;
  opening.end = skip_word(opening.end);
  while (byte_at(opening.end) == '\'' && is_ascii_word(byte_at(opening.end + 1))) {
    opening.end = skip_word(opening.end + 1);
  }
  opening.effect = Effect::none;
  return true;
}

bool OpeningMatcher::read_character(Opening& opening) const {
  const SpanRule& rule = *opening.span.rule;
  size_t at = opening.end;
  if (byte_at(at) == '\n') return false;
  if (byte_at(at) == rule.escape && byte_at(at + 1) != '\n') {
    at += 2;
    while (at - opening.end < longest_character_escape && !is_spacing(byte_at(at)) &&
           byte_at(at) != rule.close[0]) {
      ++at;
    }
  } else {
    do ++at;
    while (at - opening.end < 4 && is_continuation(byte_at(at)));
  }
  opening.end = at + 1;
  opening.effect = Effect::whole;
  return byte_at(at) == rule.close[0];
}

bool OpeningMatcher::read_regex(Opening& opening) {
  if (opening.begin < no_regex_before_) return false;
  bool in_class = false;
  size_t at = opening.end;
  for (; byte_at(at) != '\n'; ++at) {
    const char byte = text_[at];
    if (byte == '\\' && byte_at(at + 1) != '\n') ++at;
    if (byte == '[' || byte == ']') in_class = byte == '[';
    if (byte == '/' && !in_class) {
      opening.end = skip_word(at + 1);
      opening.effect = Effect::whole;
      return true;
    }
  }
  no_regex_before_ = at;
  return false;
}

bool OpeningMatcher::read_include(Opening& opening) const {
  const size_t word = skip_blanks(opening.end);
  if (byte_at(word) != 'i' && byte_at(word) != 'e') return false;
  const size_t word_end = skip_word(word);
  if (!is_listed("include include_next import embed", text_.substr(word, word_end - word))) return false;
  opening.begin = skip_blanks(word_end);
  const char bracket = byte_at(opening.begin);
  if (bracket != '<' && bracket != '"') return false;
  const char closer = twin_of(bracket);
  size_t at = opening.begin + 1;
  while (byte_at(at) != '\n' && byte_at(at) != closer) ++at;
  opening.end = at + 1;
  opening.effect = Effect::whole;
  return byte_at(at) == closer;
}

bool OpeningMatcher::read_tag(Opening& opening) const {
  const SpanRule& rule = *opening.span.rule;
  size_t at = opening.end;
  for (; byte_at(at) != rule.tag_end[0]; ++at) {
    const bool allowed =
        rule.tag_bytes.empty() ? !is_spacing(byte_at(at)) : is_in(rule.tag_bytes, byte_at(at));
    if (!allowed || at - opening.end == longest_tag) return false;
  }
  opening.span.tag = text_.substr(opening.end, at - opening.end);
  opening.end = at + 1;
  return true;
}

bool OpeningMatcher::read_delimiter(Opening& opening) const {
  const std::string_view named_by = opening.span.rule->tag_bytes;
  if (!named_by.empty() && is_ascii_letter(byte_at(opening.end))) ++opening.end;
  if (!is_in("([{</|!#'\"~^@%,+", byte_at(opening.end))) return false;
  opening.span.tag = text_.substr(opening.end++, 1);
  return true;
}

// As the shift in $((1 << bits)) is.
bool OpeningMatcher::is_in_arithmetic(size_t at) const {
  for (size_t back = 1; back < longest_tag && byte_at(at - back) != '\n'; ++back) {
    const char byte = byte_at(at - back);
    if ((byte == '(' || byte == ')') && byte_at(at - back - 1) == byte) return byte == '(';
  }
  return false;
}

bool OpeningMatcher::read_here_word(Opening& opening) const {
  const SpanRule& rule = *opening.span.rule;
  size_t at = opening.end;
  if (byte_at(at) == '-' || byte_at(at) == '~') ++at;

  if (is_in(rule.tag_bytes, ' ') ? is_in_arithmetic(opening.begin) : is_blank(byte_at(at))) return false;
  at = skip_blanks(at);
  const char quote = byte_at(at);
  const bool is_quoted = quote == '"' || quote == '\'';
  if (is_quoted) at = skip_blanks(at + 1);
  if (quote == '\\') ++at;
  size_t end = at;
  while (end - at <= longest_tag && byte_at(end) != '\n' &&
         (is_quoted ? byte_at(end) != quote : is_ascii_word(byte_at(end)))) {
    ++end;
  }
  if (end == at || end - at > longest_tag) return false;
  if (is_quoted ? byte_at(end) != quote : is_ascii_digit(text_[at])) return false;
  opening.span.tag = text_.substr(at, end - at);
  opening.span.literal = quote == '\'' || quote == '\\' || (quote == '"' && is_in(rule.tag_bytes, '"'));
  opening.end = is_quoted ? end + 1 : end;
  opening.effect = Effect::deferred;
  return true;
}

bool OpeningMatcher::read_block_header(Opening& opening) const {
  while (byte_at(opening.end) == '+' || byte_at(opening.end) == '-' || is_ascii_digit(byte_at(opening.end))) {
    ++opening.end;
  }
  if (byte_at(skip_blanks(opening.end)) != '\n') return false;
  const size_t line = text_.rfind('\n', opening.begin) + 1;
  // In `- key: |` the block belongs to the key, and in `- |` to the dash.
  size_t owner = text_.find_first_not_of(" -", line);
  if (owner >= opening.begin) owner = skip_blanks(line);
  opening.span.depth = saturated(owner - line);
  opening.effect = Effect::deferred;
  return true;
}

bool OpeningMatcher::read_comment_header(Opening& opening) const {
  const std::string_view rest = text_.substr(opening.end, text_.find('\n', opening.end) - opening.end);
  opening.span.depth = saturated(opening.begin - (text_.rfind('\n', opening.begin) + 1));
  return !rest.starts_with('_') && !rest.starts_with('[') && rest.find("::") == std::string_view::npos;
}

}  // namespace descry::lang
