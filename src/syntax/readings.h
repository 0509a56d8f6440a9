// Telling the user how a query was read, and how else it could be.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntax/token.h"

namespace descry::syntax {

// A noun phrase: the code “run(” and not the word “test”.
std::string describe(const Query& query);

// For a one-line query in Mode::automatic.
std::vector<Reading> other_readings(std::string_view line, std::span<const Token> tokens);

}  // namespace descry::syntax
