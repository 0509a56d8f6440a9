// Runs and reads `git blame`.
#pragma once

#include <string>
#include <string_view>

#include "vcs/client.h"
#include "vcs/commit.h"

namespace descry::vcs {

// `ignore_list` is the text of a .git-blame-ignore-revs file.
Blame git_blame(const Client& git, const std::string& commit, const std::string& path,
                std::string_view ignore_list);

}  // namespace descry::vcs
