// Which term is being typed. The text is unfinished, so the parser would refuse it.
#pragma once

#include <string_view>

#include "base/text.h"
#include "syntax/prefixes.h"

namespace descry::suggest {

struct TermAtCaret {
  const syntax::Prefix* prefix = nullptr;
  Range whole;             // With its sign and prefix.
  Range replaced;          // What a completion takes the place of: one word, or a name or path.
  std::string_view typed;  // The part of that before the caret.
  bool is_quoted = false;
};

TermAtCaret term_at(std::string_view text, syntax::Box box, size_t caret);

}  // namespace descry::suggest
