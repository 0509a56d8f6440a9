// Where a source root's index lies unless the user says otherwise. Paths are absolute and hold no links.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descry::launch {

// The folders, in the user's cache directory, of `directory` and of each one above it, nearest first.
// None if the user has no such directory.
std::vector<std::string> default_data_folders(std::string_view directory);

}  // namespace descry::launch
