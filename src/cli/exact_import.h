// The part of `descry index` that takes in what compilers know.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/data_directory.h"

namespace descry::cli {

struct ExactOptions {
  // If either is given, it replaces the earlier import, even with nothing.
  std::optional<std::vector<std::string>> scip_files;
  std::optional<std::vector<std::string>> compile_commands;

  // Throws for what would fail later, so that a typing mistake does not wait for the tree to be indexed.
  void check() const;
};

// After the index is up to date. With 0 threads, there is one for each core.
void update_exact(const store::DataDirectory& data, const ExactOptions& options, uint32_t threads,
                  bool is_quiet);

}  // namespace descry::cli
