// Turns the names that patterns and ctags found into whole definitions: ends, owners, signatures, arguments.
#pragma once

#include <vector>

#include "tags/source.h"

namespace descry::tags {

// In order of place. Of the candidates for one place, the first that fits its surroundings is kept.
std::vector<lang::Definition> complete(const Source& source, std::vector<Candidate> candidates);

}  // namespace descry::tags
