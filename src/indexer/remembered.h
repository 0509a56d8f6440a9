// The options that an index keeps from one update to the next.
#pragma once

#include <string>
#include <vector>

#include "indexer/update.h"

namespace descry::indexer {

struct EffectiveSettings {
  config::Config config;  // With its source root resolved, and the flags folded in.
  std::vector<std::string> dropped_projects;
};

// Without links. Throws if it is not a readable directory.
fs::path resolve_source_root(const fs::path& root);

// Fills in what is not given from the manifest, and records there what is.
EffectiveSettings settle_settings(config::Config config, const UpdateOptions& options, const fs::path& data,
                                  store::Manifest& manifest);

// The patterns that the command line gave.
config::FileSelection remembered_selection(const store::Manifest& manifest);

}  // namespace descry::indexer
