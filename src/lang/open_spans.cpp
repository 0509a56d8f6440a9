#include "lang/open_spans.h"

namespace descry::lang {
namespace {

constexpr size_t header_size = 6;

bool makes_sense(const OpenSpan& span) {
  if (span.parts == 0 || span.parts > span.rule->parts) return false;
  if (span.brackets != 0 && span.rule->interpolation.empty()) return false;
  switch (span.rule->form) {
    case Form::fixed:
    case Form::lines:
    case Form::indented_comment:
    case Form::indented_block: return span.tag.empty();
    case Form::tagged:
    case Form::hashed: return true;
    case Form::delimited: return span.tag.size() == 1;
    case Form::here_document: return !span.tag.empty();
    default: return false;
  }
}

}  // namespace

std::string encode(std::span<const OpenSpan> spans, std::span<const SpanRule> rules) {
  std::string state;
  for (const OpenSpan& span : spans) {
    state += {static_cast<char>(span.rule - rules.data()),
              static_cast<char>(span.depth),
              static_cast<char>(span.parts),
              static_cast<char>(span.brackets),
              static_cast<char>(span.literal),
              static_cast<char>(span.tag.size())};
    state += span.tag;
  }
  return state;
}

std::vector<OpenSpan> decode(std::string_view state, std::span<const SpanRule> rules) {
  std::vector<OpenSpan> spans;
  while (!state.empty()) {
    const auto byte = [&](size_t at) { return static_cast<uint8_t>(state[at]); };
    if (spans.size() == most_open_spans || state.size() < header_size || byte(0) >= rules.size() ||
        byte(5) > longest_tag || state.size() < header_size + byte(5)) {
      return {};
    }
    spans.push_back({.rule = &rules[byte(0)],
                     .tag = state.substr(header_size, byte(5)),
                     .depth = byte(1),
                     .parts = byte(2),
                     .brackets = byte(3),
                     .literal = byte(4) != 0});
    if (!makes_sense(spans.back())) return {};
    state.remove_prefix(header_size + byte(5));
  }
  return spans;
}

}  // namespace descry::lang
