// What a preprocessor and a symbol table would know, guessed from how names and brackets look.
#pragma once

#include <string_view>

#include "cfamily/code.h"

namespace descry::cfamily {

// How likely a word is to be a macro beside the declared name, rather than that name.
enum class Suspicion : uint8_t {
  none,
  reserved,   // __name
  macro,      // SOME_NAME
  attribute,  // LLVM_EXPORT, __unused, override
};

Suspicion suspicion_of(std::string_view word);
// SOME_NAME, and also TEST.
bool looks_like_macro(std::string_view word);

enum class Contents : uint8_t { parameters, values, unclear };

// What the round brackets at `opener` hold.
Contents contents_of(const Code& code, Index opener);

// Whether the brackets at `opener` enclose a declared name, as in `(*name)(int)` and `(name)(int)`.
bool encloses_declarator(const Code& code, Index opener);

// For `f(a, b) int a; char *b; {`, the brace; otherwise 0.
Index old_style_body(const Code& code, Index parameters);

}  // namespace descry::cfamily
