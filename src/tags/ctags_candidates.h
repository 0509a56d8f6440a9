// Ctags's tags in our terms. It gives only a line, so each name is looked for there.
#pragma once

#include <vector>

#include "tags/ctags.h"
#include "tags/source.h"

namespace descry::tags {

void add_candidates(const Source& source, const std::vector<Tag>& tags, std::vector<Candidate>& candidates);

}  // namespace descry::tags
