// How one kind of comment or string is written. A language lists its rules, and the first that fits wins.
// No rule looks beyond its own line to decide whether it opens, so a text can be lexed from any line.
#pragma once

#include <cstdint>
#include <string_view>

#include "lang/token.h"

namespace descry::lang {

// What must follow a rule's opening bytes, and where the span then ends.
enum class Form : uint8_t {
  fixed,             // Anything, up to `close`.
  code,              // No span: the opening bytes are code, and hide later rules. `$#`
  quoted_byte,       // As `code`, with the next byte too. `\"`
  digit_group,       // No span: a quote inside a number. `1'000`
  character,         // One character or escape and `close`, or else no span. `'a'` but not `&'a T`
  regex,             // Closed on its line, with [classes], or else no span.
  include,           // `#include <name>`
  tagged,            // A tag, then `tag_end`; closed by `close`, the tag, `close_end`. `R"x(`, `[==[`
  hashed,            // Closed by `close` and as many `#` as stood before it. `r#"`
  delimited,         // Any punctuation, up to its twin. `q{`, `%w(`
  here_document,     // A word; the span is the lines from the next one to that word.
  indented_block,    // The end of the line; the span is the lines that are indented further.
  indented_comment,  // Text without `::`; the span is that and the lines that are indented further.
  lines,             // Up to and with the line that starts with `close`.
};

struct SpanRule {
  std::string_view open;
  std::string_view close;  // Empty: the end of the line.
  TokenKind kind = TokenKind::string;
  Form form = Form::fixed;

  // Where it opens. Sets of bytes; "\n" stands for the edge of the line, and "a" for any word character.
  std::string_view after;        // The last byte before it that is not a blank,
  std::string_view after_words;  // or else the last word. These words also outweigh `not_touching`.
  std::string_view touching;     // The byte right before it.
  std::string_view not_touching;
  std::string_view before;  // The byte right after it.
  std::string_view not_before;
  std::string_view prefixes;  // One of these words must touch it, and is part of the span.
  uint8_t column = 0;         // From 1; 0 for any.

  // What it holds.
  char escape = 0;  // Hides the next byte, a line end too.
  bool multiline = false;
  bool nests = false;
  bool doubled = false;            // `close` twice stands for itself.
  uint8_t parts = 1;               // Two in `s/a/b/`.
  std::string_view interpolation;  // Opens code, up to the twin of its bracket,
  std::string_view literal_text;   // unless it is part of this: `{{`.
  std::string_view sigils;         // A name after one of these is code.
  // Of a tag; empty for any that are visible. For `delimited`, "a" lets a letter come first. For a
  // here-document, a space lets blanks come first, and a double quote makes that quote literal too.
  std::string_view tag_bytes;
  std::string_view tag_end;
  std::string_view close_end;

  // A copy with one field changed.
  template <typename Field, typename Value>
  constexpr SpanRule with(Field SpanRule::* field, Value value) const {
    SpanRule changed = *this;
    changed.*field = value;
    return changed;
  }
  constexpr SpanRule raw() const { return with(&SpanRule::escape, '\0'); }
  constexpr SpanRule escaped_by(char byte) const { return with(&SpanRule::escape, byte); }
  constexpr SpanRule over_lines() const { return with(&SpanRule::multiline, true); }
  constexpr SpanRule nested() const { return with(&SpanRule::nests, true); }
  constexpr SpanRule doubling() const { return raw().with(&SpanRule::doubled, true); }
  constexpr SpanRule as(Form other) const { return with(&SpanRule::form, other); }
  constexpr SpanRule prefixed(std::string_view words) const { return with(&SpanRule::prefixes, words); }
  constexpr SpanRule only_after(std::string_view bytes, std::string_view words = {}) const {
    return with(&SpanRule::after, bytes).with(&SpanRule::after_words, words);
  }
  constexpr SpanRule only_before(std::string_view bytes) const { return with(&SpanRule::before, bytes); }
  constexpr SpanRule unless_before(std::string_view bytes) const {
    return with(&SpanRule::not_before, bytes);
  }
  constexpr SpanRule unless_touching(std::string_view bytes, std::string_view but_words = {}) const {
    return with(&SpanRule::not_touching, bytes).with(&SpanRule::after_words, but_words);
  }
  constexpr SpanRule first_on_line() const { return only_after("\n"); }
  constexpr SpanRule after_blank() const { return with(&SpanRule::touching, " \t\n"); }
  constexpr SpanRule in_column(uint8_t number) const { return with(&SpanRule::column, number); }
  constexpr SpanRule interpolating(std::string_view opener, std::string_view name_sigils = {}) const {
    return with(&SpanRule::interpolation, opener).with(&SpanRule::sigils, name_sigils);
  }
  constexpr SpanRule except(std::string_view text) const { return with(&SpanRule::literal_text, text); }
  constexpr SpanRule formatting() const { return interpolating("{").except("{{"); }
  constexpr SpanRule tagged(std::string_view bytes, std::string_view end, std::string_view last) const {
    SpanRule changed = as(Form::tagged).raw().over_lines();
    changed.tag_bytes = bytes;
    changed.tag_end = end;
    changed.close_end = last;
    return changed;
  }
};

constexpr SpanRule line_comment(std::string_view open) { return {.open = open, .kind = TokenKind::comment}; }
constexpr SpanRule block_comment(std::string_view open, std::string_view close) {
  return {.open = open, .close = close, .kind = TokenKind::comment, .multiline = true};
}
// On one line, with backslash escapes.
constexpr SpanRule quoted(std::string_view open, std::string_view close) {
  return {.open = open, .close = close, .escape = '\\'};
}
constexpr SpanRule quoted(std::string_view quote) { return quoted(quote, quote); }
constexpr SpanRule special(std::string_view open, Form form) {
  return {.open = open, .form = form, .escape = '\\', .multiline = true};
}

}  // namespace descry::lang
