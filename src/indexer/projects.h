// Which projects a source root and a configuration make, and where each is read from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/config.h"
#include "indexer/file_selection.h"
#include "indexer/update.h"
#include "vcs/location.h"

namespace descry::indexer {

struct ProjectSource {
  config::Project settings;  // With the general ones filled in.
  FileSelection selection;
  std::vector<std::string> inner_projects;  // Their paths, which are not this project's.
  // Changes with any setting that changes how a file is read. It is part of every stamp.
  uint64_t fingerprint = 0;
  std::optional<vcs::Location> repository;  // If revisions are read from Git.

  std::string fetch_problem;

  bool has_files_on_disk() const { return settings.url.empty() && !(repository && repository->bare); }
};

// Changes with the languages, and with how files are assigned to them.
uint64_t reading_fingerprint(const config::Config& config, const lang::Languages& languages);

// By name. What belongs to no project is added to `problems`.
std::vector<ProjectSource> find_projects(const config::Config& config, const lang::Languages& languages,
                                         const store::DataDirectory& data, std::vector<Problem>& problems);

}  // namespace descry::indexer
