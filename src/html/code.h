// Syntax colours for a piece of text. The caller supplies the element round it, such as <code>.
#pragma once

#include <span>
#include <string_view>

#include "base/text.h"
#include "html/writer.h"
#include "lang/lexer.h"

namespace descry::html {

struct Marks {
  std::span<const Range> ranges;  // In the whole text; ascending and disjoint.
  Markup<> open = "<b>";
  Markup<> close = "</b>";
};

// Writes `part` of `text`, such as one line. `tokens` are those of the whole text.
void write_code(Writer& out, std::string_view text, Range part, std::span<const lang::Token> tokens,
                const Marks& marks = {});
// A whole text, without colours and with `marks` in bold.
void write_marked(Writer& out, std::string_view text, std::span<const Range> marks);

// Whether tokens of this kind are coloured, and the <span> that does it.
constexpr bool is_coloured(lang::TokenKind kind) {
  return kind != lang::TokenKind::identifier && kind != lang::TokenKind::punctuation;
}
Markup<> opening_tag(lang::TokenKind kind);

}  // namespace descry::html
