// Definitions in C, C++, CUDA and Objective-C, read from the lexer's tokens without a preprocessor.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lang/definition.h"
#include "lang/lexer.h"

namespace descry::cfamily {

// Whether find_definitions() is meant for this language.
bool is_c_family(const lang::Language& language);

// `regions` is what lang::find_regions gave for the whole text.
// In order of place. Takes time linear in the text, whatever it holds.
std::vector<lang::Definition> find_definitions(const lang::Language& language, std::string_view text,
                                               std::span<const lang::Token> regions);

}  // namespace descry::cfamily
