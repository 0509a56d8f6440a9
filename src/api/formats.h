// Times, commits and labels, spelled as API v1's clients expect. Times are seconds since 1970.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lang/definition.h"
#include "vcs/commit.h"

namespace descry::api {

// "Fri Mar 01 10:20:30 UTC 2024".
std::string long_date(int64_t time);
// Lines that start "changeset: ", "summary: ", "user: " and "date: ".
std::string describe(const vcs::Commit& commit);
// "function in Value".
std::string tag_label(lang::Kind kind, std::string_view container);

}  // namespace descry::api
