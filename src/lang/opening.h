// Whether a rule opens a span at a place in a line.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "lang/open_spans.h"

namespace descry::lang {

struct Opening {
  enum class Effect : uint8_t {
    none,      // The bytes are code.
    whole,     // They are the whole span.
    opens,     // The span goes on from `end`.
    deferred,  // They are a string, and the span starts on the next line.
  };

  Effect effect = Effect::none;
  size_t begin = 0;
  size_t end = 0;
  OpenSpan span;
};

// Places must be asked about in rising order; the total time is then linear.
class OpeningMatcher {
 public:
  explicit OpeningMatcher(std::string_view text) : text_(text) {}

  // `rule.open` stands at `at`.
  std::optional<Opening> match(const SpanRule& rule, size_t at);

 private:
  // A line end outside the text.
  char byte_at(size_t at) const { return at < text_.size() ? text_[at] : '\n'; }
  size_t skip_blanks(size_t at) const;
  size_t skip_word(size_t at) const;
  std::string_view word_before(size_t at) const;
  bool fits_context(const SpanRule& rule, size_t at) const;
  bool is_in_arithmetic(size_t at) const;

  // Each completes `opening`, which ends after the rule's own bytes, or refuses it.
  bool read_form(Opening& opening);
  bool read_digit_groups(Opening& opening) const;
  bool read_character(Opening& opening) const;
  bool read_regex(Opening& opening);
  bool read_include(Opening& opening) const;
  bool read_tag(Opening& opening) const;
  bool read_delimiter(Opening& opening) const;
  bool read_here_word(Opening& opening) const;
  bool read_block_header(Opening& opening) const;
  bool read_comment_header(Opening& opening) const;

  std::string_view text_;
  size_t no_regex_before_ = 0;  // The end of the last line on which one was not closed.
};

constexpr bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

// The closing bracket for an opening one; any other byte is its own twin.
constexpr char twin_of(char byte) {
  const size_t index = std::string_view("([{<").find(byte);
  return index == std::string_view::npos ? byte : ")]}>"[index];
}

constexpr uint8_t saturated(size_t count) { return static_cast<uint8_t>(std::min<size_t>(count, UINT8_MAX)); }

}  // namespace descry::lang
