// Reads a compile_commands.json.
#pragma once

#include <string>
#include <vector>

#include "base/file.h"

namespace descry::clang {

struct Compilation {
  fs::path directory;
  fs::path file;  // Absolute.
  // The compiler, then only the options that bear on what the code means: none writes a file or loads code.
  std::vector<std::string> arguments;
};

// Throws `invalid_input` if the file is no compilation database, or an empty one.
std::vector<Compilation> read_compilations(const fs::path& database);

}  // namespace descry::clang
