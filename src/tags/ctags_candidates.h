// The text as ctags should see it, and its tags in our terms.
#pragma once

#include <vector>

#include "tags/ctags.h"
#include "tags/source.h"

namespace descry::tags {

// Blanks the comments, and the strings that ctags might misread. Every other byte keeps its place.
std::string simplified_for_ctags(const lang::Description& language, std::string_view text,
                                 std::span<const lang::Token> regions);

// Ctags gives only a line, so each name is looked for there.
void add_candidates(const Source& source, const std::vector<Tag>& tags, std::vector<Candidate>& candidates);

}  // namespace descry::tags
