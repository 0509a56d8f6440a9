#include "html/code.h"

#include <algorithm>

namespace descry::html {
namespace {

// The items that reach past `position`.
template <class Item>
std::span<const Item> from(std::span<const Item> items, uint32_t position) {
  const auto ends_before = [&](const Item& item) { return item.end <= position; };
  return {std::partition_point(items.begin(), items.end(), ends_before), items.end()};
}

void write_coloured(Writer& out, std::string_view text, Range part, std::span<const lang::Token> tokens) {
  for (const lang::Token& token : from(tokens, part.begin)) {
    if (token.begin >= part.end) break;
    if (!is_coloured(token.kind)) continue;
    const Range inside{std::max(token.begin, part.begin), std::min(token.end, part.end)};
    if (inside.size() == 0) continue;
    out.write("{}{}{}</span>", Range{part.begin, inside.begin}.of(text), opening_tag(token.kind),
              inside.of(text));
    part.begin = inside.end;
  }
  out.text(part.of(text));
}

}  // namespace

Markup<> opening_tag(lang::TokenKind kind) {
  switch (kind) {
    case lang::TokenKind::comment: return "<span class=c>";
    case lang::TokenKind::keyword: return "<span class=k>";
    case lang::TokenKind::number: return "<span class=n>";
    default: return "<span class=s>";
  }
}

void write_code(Writer& out, std::string_view text, Range part, std::span<const lang::Token> tokens,
                const Marks& marks) {
  for (const Range mark : from(marks.ranges, part.begin)) {
    if (mark.begin >= part.end) break;
    const Range inside{std::max(mark.begin, part.begin), std::min(mark.end, part.end)};
    write_coloured(out, text, {part.begin, inside.begin}, tokens);
    out.write("{}{}{}", marks.open, inside.of(text), marks.close);
    part.begin = inside.end;
  }
  write_coloured(out, text, part, tokens);
}

void write_marked(Writer& out, std::string_view text, std::span<const Range> marks) {
  write_code(out, text, {0, static_cast<uint32_t>(text.size())}, {}, {marks});
}

}  // namespace descry::html
