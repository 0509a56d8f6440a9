// Bare copies of remote repositories, kept in the data directory. Fetching is apart from indexing, so a slow
// or failing remote delays nothing else, and its last copy stays usable.
#pragma once

#include <string>
#include <vector>

#include "base/cancellation.h"
#include "config/indexing.h"
#include "store/data_directory.h"

namespace descry::mirrors {

struct RemoteProject {
  config::Project settings;
  fs::path copy;
  std::string problem;  // Of the latest fetch.
};

struct Remotes {
  // The configured ones, and those of the organisations when last listed.
  std::vector<RemoteProject> projects;
  std::vector<std::pair<std::string, std::string>> problems;  // An organisation's name, and what went wrong.
};

// Each copy lies in it under its project's name.
fs::path copies_folder(const store::DataDirectory& data);

// Uses no network.
Remotes known_remotes(const store::DataDirectory& data, const config::Indexing& settings);

// Lists the organisations and fetches every remote project, but for those that are backing off after
// failures. With `only`, fetches just those projects, at once. Failures are recorded, not thrown.
void fetch_remotes(const store::DataDirectory& data, const config::Indexing& settings,
                   const std::vector<std::string>& only, const Cancellation& cancellation);

}  // namespace descry::mirrors
