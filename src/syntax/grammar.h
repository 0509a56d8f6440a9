// Tokens to a tree. NOT binds tighter than AND, which may be left out, and AND than OR.
#pragma once

#include <optional>
#include <span>

#include "syntax/token.h"

namespace descry::syntax {

// Nothing if no token has anything to look for.
std::optional<Query> build_tree(const Source& source, std::span<const Token> tokens, Mode mode,
                                LetterCase letter_case);

}  // namespace descry::syntax
