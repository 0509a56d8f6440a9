// What one token means.
#pragma once

#include <optional>

#include "syntax/token.h"

namespace descry::syntax {

// For a token of type value, word or verbatim. Nothing if it has no word or punctuation to look for.
std::optional<Query> read_term(const Source& source, const Token& token, Mode mode, LetterCase letter_case);

}  // namespace descry::syntax
