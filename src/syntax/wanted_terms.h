#pragma once

#include <vector>

#include "syntax/query.h"

namespace descry::syntax {

// The terms of a field that are not under a negation, in order.
std::vector<const Term*> wanted_terms(const Query& query, Field field);

}  // namespace descry::syntax
