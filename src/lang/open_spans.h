// The comments and strings that the lexer is inside, and their form as a LexerState.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/span_rule.h"

namespace descry::lang {

constexpr size_t most_open_spans = 16;
constexpr size_t longest_tag = 64;

struct OpenSpan {
  const SpanRule* rule = nullptr;
  std::string_view tag;  // The part of its closing that the text chose.
  uint8_t depth = 0;     // Of nested openings; for an indented block, the indentation that ends it.
  uint8_t parts = 1;     // Left to read, this one included.
  uint8_t brackets = 0;  // Open in its interpolated code; 0 in its own text.
  bool literal = false;  // A here-document without escapes or interpolation.
};

std::string encode(std::span<const OpenSpan> spans, std::span<const SpanRule> rules);
// Outermost first; none if `state` makes no sense. Their tags point into `state`.
std::vector<OpenSpan> decode(std::string_view state, std::span<const SpanRule> rules);

}  // namespace descry::lang
