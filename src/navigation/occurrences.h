// Finds where a name stands in code, nearest files first, within limits.
#pragma once

#include <functional>

#include "navigation/workspace.h"

namespace descry::navigation {

// Returns whether the occurrence was wanted, and so counts towards the limit.
using OccurrenceVisitor = std::function<bool(const Cursor& first, Range place)>;

// In order within each file. Returns how many files were left out, wholly or partly.
size_t for_each_occurrence(Workspace& workspace, std::string_view name, std::string_view near,
                           ReferenceLimits limits, const OccurrenceVisitor& visit);

// Likewise, but only where the name can mean `entity`: a local's are those of its own lines.
size_t for_each_occurrence(Workspace& workspace, const Entity& entity, ReferenceLimits limits,
                           const OccurrenceVisitor& visit);

}  // namespace descry::navigation
