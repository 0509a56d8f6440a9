// Finds where a name stands in code, nearest files first, within limits.
#pragma once

#include <functional>

#include "navigation/resolver.h"

namespace descry::navigation {

// Returns whether the occurrence was wanted, and so counts towards the limit.
using OccurrenceVisitor = std::function<bool(const Cursor& first, Range place)>;

// In order within each file. Returns how many files were left out, wholly or partly.
// Given `targets`, it visits where they can be meant: a local's own lines, and wherever a compiler saw them.
size_t for_each_occurrence(Resolver& resolver, std::string_view name, std::span<const Entity> targets,
                           ReferenceLimits limits, const OccurrenceVisitor& visit);

}  // namespace descry::navigation
