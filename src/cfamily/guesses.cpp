#include "cfamily/guesses.h"

#include <algorithm>
#include <array>

#include "base/unicode.h"

namespace descry::cfamily {
namespace {

constexpr auto attribute_parts = std::to_array<std::string_view>(
    {"ATTRIBUTE", "_ATTR_", "UNUSED", "_API", "EXPORT", "GUARDED_BY", "ALIGNED", "ALIGNAS", "PACKED",
     "DEPRECATED", "INLINE", "CONSTEXPR", "NOEXCEPT", "VISIBILITY", "NODISCARD", "NORETURN"});

// After two or more underscores.
constexpr auto attribute_prefixes = std::to_array<std::string_view>(
    {"unused", "maybe_unused", "always_unused", "aligned", "cacheline_", "packed", "read_mostly",
     "ro_after_init", "initdata", "initconst", "randomize_layout", "counted_by", "attribute_", "nonstring",
     "deprecated"});

constexpr size_t max_old_style_tokens = 256;

bool is_mostly_capitals(std::string_view word) {
  size_t capitals = 0;
  size_t small = 0;
  for (const char byte : word) {
    if (is_ascii_upper(byte)) ++capitals;
    if (byte >= 'a' && byte <= 'z' && ++small > 1) return false;
  }
  return capitals > small * 5;
}

// Of one item in a list.
Contents contents_of_item(const Code& code, Index at) {
  const Tag first = code.tag(at);
  if (first == tag::ellipsis || code.is_bracketed_attribute(at)) return Contents::parameters;
  if (!is_word(first) && first != tag::scope) return Contents::values;
  for (;; at = code.next(at)) {
    const Tag tag = code.tag(at);
    if (tag == ',' || tag == ')') return Contents::unclear;
    if (tag == tag::scope || (tag == '<' && code.partner(at) != 0)) continue;
    if (tag == tag::name) {
      if (code.tag(at - 1) == tag::name || code.tag(at - 1) == '>') return Contents::parameters;
    } else if (tag == '(') {
      if (encloses_declarator(code, at) || is_word(code.tag(code.next(at)))) return Contents::parameters;
      if (!is_pointer(code.tag(code.next(at)))) return Contents::values;
    } else if (is_pointer(tag)) {
      return code.tag(at + 1) == tag::number || code.tag(at + 1) == tag::value ? Contents::values
                                                                               : Contents::parameters;
    } else {
      const bool declares = is_word(tag) ? tag != tag::cxx_jump : tag == tag::ellipsis || tag == '=';
      return declares ? Contents::parameters : Contents::values;
    }
  }
}

}  // namespace

Suspicion suspicion_of(std::string_view word) {
  if (is_mostly_capitals(word)) {
    if (word.size() > 5 &&
        std::any_of(attribute_parts.begin(), attribute_parts.end(),
                    [&](std::string_view part) { return word.find(part) != std::string_view::npos; })) {
      return Suspicion::attribute;
    }
    return word.find('_') == std::string_view::npos ? Suspicion::none : Suspicion::macro;
  }
  if (!word.starts_with("__")) {
    const bool is_attribute =
        word == "final" || word == "override" || word == "_Nullable" || word == "_Nonnull";
    return is_attribute ? Suspicion::attribute : Suspicion::none;
  }
  word.remove_prefix(std::min(word.find_first_not_of('_'), word.size()));
  const bool is_attribute = std::any_of(attribute_prefixes.begin(), attribute_prefixes.end(),
                                        [&](std::string_view prefix) { return word.starts_with(prefix); });
  return is_attribute ? Suspicion::attribute : Suspicion::reserved;
}

bool looks_like_macro(std::string_view word) { return word.size() > 2 && is_mostly_capitals(word); }

Contents contents_of(const Code& code, Index opener) {
  if (code.tag(opener + 1) == ')') return Contents::parameters;
  for (Index at = opener; code.tag(at) != ')'; at = code.item_end(at + 1)) {
    if (const Contents contents = contents_of_item(code, at + 1); contents != Contents::unclear)
      return contents;
  }
  return Contents::unclear;
}

bool encloses_declarator(const Code& code, Index opener) {
  const Index after = code.next(opener);
  if (code.tag(after) == '[') return is_pointer(code.tag(opener + 1)) && !code.is_bracketed_attribute(after);
  return code.tag(after) == '(';
}

Index old_style_body(const Code& code, Index parameters) {
  const Index after = code.next(parameters);
  if (!is_word(code.tag(after))) return 0;
  size_t names = 0;
  for (Index at = parameters + 1; at < after; at += 2, ++names) {
    if (code.tag(at) != tag::name || (code.tag(at + 1) != ',' && code.tag(at + 1) != ')')) return 0;
  }
  Index at = after;
  for (size_t steps = 0; steps < max_old_style_tokens && names > 0; ++steps, at = code.next(at)) {
    const Tag tag = code.tag(at);
    if (tag == '{' || tag == '=' || is_closer(tag)) return 0;
    // Another name with a list of names is the function, and this was a macro before it.
    if (tag == '(' && code.tag(at + 1) == tag::name && is_word(code.tag(code.next(at)))) return 0;
    if (tag != ';') continue;
    if (code.tag(at + 1) == '{') return at + 1;
    --names;
  }
  return 0;
}

}  // namespace descry::cfamily
