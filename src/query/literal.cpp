#include "query/literal.h"

#include "base/unicode.h"

namespace descry::query {

Literal::Literal(std::string_view text, bool ignore_case)
    : text_(ignore_case ? fold_case(text) : std::string(text)),
      ignore_case_(ignore_case),
      finder_(text_, ignore_case ? AsciiCase::ignored : AsciiCase::exact) {
  for (size_t at = 0; ignore_case && at < text_.size();) {
    const Character character = character_at(text_, at);
    const bool is_wide_letter = character.size > 1 && class_of(character.code) == CharacterClass::word;
    has_wide_variants_ =
        has_wide_variants_ || is_wide_letter || character.code == 'k' || character.code == 's';
    at += character.size;
  }
}

std::optional<Range> Literal::find(Haystack haystack, size_t from) const {
  const std::string_view text = haystack.text;
  if (!has_wide_variants_ || haystack.is_ascii) {
    const size_t found = finder_.find(text, from);
    if (found == std::string_view::npos) return std::nullopt;
    return Range{static_cast<uint32_t>(found), static_cast<uint32_t>(found + text_.size())};
  }
  for (auto at = static_cast<uint32_t>(from); at < text.size(); ++at) {
    if (is_ascii(text[at]) ? ascii_lower(text[at]) != text_.front() : is_continuation(text[at])) continue;
    if (const std::optional<uint32_t> end = match_forward(text, at)) return Range{at, *end};
  }
  return std::nullopt;
}

std::optional<uint32_t> Literal::match_forward(std::string_view text, uint32_t position) const {
  if (text.substr(position).starts_with(text_)) return position + text_.size();
  if (!ignore_case_) return std::nullopt;
  for (size_t done = 0; done < text_.size();) {
    if (position == text.size()) return std::nullopt;
    const Character wanted = character_at(text_, done);
    const Character found = character_at(text, position);
    if (fold_case(found.code) != wanted.code) return std::nullopt;
    done += wanted.size;
    position += found.size;
  }
  return position;
}

std::optional<uint32_t> Literal::match_backward(std::string_view text, uint32_t position) const {
  if (text.substr(0, position).ends_with(text_)) return position - text_.size();
  if (!ignore_case_) return std::nullopt;
  for (size_t left = text_.size(); left > 0;) {
    if (position == 0) return std::nullopt;
    const Character wanted = character_before(text_, left);
    const Character found = character_before(text, position);
    if (fold_case(found.code) != wanted.code) return std::nullopt;
    left -= wanted.size;
    position -= found.size;
  }
  return position;
}

}  // namespace descry::query
