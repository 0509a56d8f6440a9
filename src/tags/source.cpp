#include "tags/source.h"

#include <algorithm>

#include "base/unicode.h"

namespace descry::tags {

using lang::Token;
using lang::TokenKind;

Source::Source(const lang::Language& language, std::string_view text, std::span<const Token> regions,
               Lines lines)
    : language_(language.description()), text_(text), line_starts_{0} {
  for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    line_starts_.push_back(at + 1);
  }
  if (lines == Lines::all) {
    lang::tokenize(language, text, regions, tokens_);
  } else {
    read_unindented_lines(language, regions);
  }
  std::erase_if(tokens_, [](const Token& token) { return token.kind == TokenKind::comment; });
  link_tokens();
}

void Source::read_unindented_lines(const lang::Language& language, std::span<const Token> regions) {
  auto region = regions.begin();
  for (uint32_t number = 1; number <= line_starts_.size(); ++number) {
    const Range part = line(number);
    if (part.size() == 0 || is_spacing(text_[part.begin])) continue;
    while (region != regions.end() && region->end <= part.begin) ++region;
    if (region != regions.end() && region->begin <= part.begin) continue;
    const auto last =
        std::find_if(region, regions.end(), [&](const Token& next) { return next.begin >= part.end; });
    lang::tokenize(language, text_, part, {region, last}, tokens_);
  }
}

void Source::link_tokens() {
  links_.resize(size());
  std::vector<uint32_t> open;
  auto next_line = line_starts_.begin();
  for (uint32_t index = 0; index < size(); ++index) {
    const Token& token = tokens_[index];
    Links& links = links_[index];
    links.partner = index;
    links.starts_line = next_line != line_starts_.end() && *next_line <= token.begin;
    while (next_line != line_starts_.end() && *next_line < token.end) ++next_line;
    if (token.kind != TokenKind::punctuation) continue;

    const char byte = text_[token.begin];
    if (byte == '(' || byte == '[' || byte == '{') open.push_back(index);
    if (byte != ')' && byte != ']' && byte != '}') continue;
    // A brace outranks the other brackets, which shell patterns and the like leave unpaired.
    while (byte == '}' && !open.empty() && text_[tokens_[open.back()].begin] != '{') open.pop_back();
    if (open.empty() || (byte != '}' && text_[tokens_[open.back()].begin] == '{')) continue;
    links.partner = open.back();
    links_[open.back()].partner = index;
    open.pop_back();
  }
}

bool Source::same_word(std::string_view left, std::string_view right) const {
  if (!language_.ignores_case) return left == right;
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](char one, char other) { return ascii_lower(one) == ascii_lower(other); });
}

size_t Source::closing_angle(size_t index) const {
  constexpr size_t reach = 64;
  size_t depth = 0;
  for (size_t at = index; at < index + reach && !is_one_of(at, ";"); ++at) {
    if (is_one_of(at, "<")) ++depth;
    if (depth == 0) break;
    if (is_one_of(at, ">") && !is_one_of(at - 1, "-=") && --depth == 0) return at;
  }
  return index;
}

size_t Source::token_at(size_t position) const {
  return std::partition_point(tokens_.begin(), tokens_.end(),
                              [&](const Token& token) { return token.end <= position; }) -
         tokens_.begin();
}

uint32_t Source::line_of(size_t position) const {
  return std::upper_bound(line_starts_.begin(), line_starts_.end(), position) - line_starts_.begin();
}

Range Source::line(uint32_t number) const {
  const auto size = static_cast<uint32_t>(text_.size());
  if (number == 0 || number > line_starts_.size()) return {size, size};
  return {line_starts_[number - 1], number < line_starts_.size() ? line_starts_[number] - 1 : size};
}

size_t Source::indentation(uint32_t number) const {
  constexpr size_t deepest = 256;
  size_t columns = 0;
  for (const char byte : line(number).of(text_).substr(0, deepest)) {
    if (byte != ' ' && byte != '\t') break;
    columns = byte == ' ' ? columns + 1 : (columns / 8 + 1) * 8;
  }
  return columns;
}

}  // namespace descry::tags
