// Recognises repositories by the files that each system leaves. Nothing here starts a program.
#pragma once

#include <optional>
#include <string_view>

#include "base/file.h"

namespace descry::vcs {

enum class System { git, mercurial, subversion, cvs };

// "git", "Mercurial", "Subversion" or "CVS".
std::string_view name_of(System system);

struct Location {
  System system = System::git;
  fs::path root;      // The top of the working copy, or the bare repository itself.
  bool bare = false;  // There is no working copy.
  bool operator==(const Location&) const = default;
};

// The repository whose top is exactly `directory`. Submodules, linked work trees and the checkouts of
// Android's `repo` count as Git work trees.
std::optional<Location> repository_at(const fs::path& directory);

// The nearest repository whose top is `directory` or a directory above it.
std::optional<Location> repository_around(const fs::path& directory);

// Whether `path` stays below the directory that it starts from: no part of it is empty, "." or "..".
bool is_plain_path(std::string_view path);

}  // namespace descry::vcs
