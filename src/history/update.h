// Keeps the commit index, under the data directory's `history` folder, in step with the repositories.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "config/history.h"
#include "query/search.h"
#include "store/data_directory.h"

namespace descry::history {

struct Problem {
  std::string path;  // Of the repository, below the source root.
  std::string reason;
};

struct Summary {
  uint64_t repositories = 0;
  uint64_t commits_added = 0;
  std::vector<Problem> problems;  // Each costs only that repository's history.
};

// Where to look for repositories. A large tree has too many directories to try often.
enum class Search : uint8_t { every_directory, where_known };

// Call it after each update of the text index, whose newest snapshot tells it where to look. It reads only
// new commits, and takes a lock of its own, so it can run beside searches and the next text update.
Summary update(const store::DataDirectory& data, const config::History& settings,
               const Cancellation& cancellation, Search search = Search::every_directory);

// Drops the commit indexes of the repositories at or below `directory`, so that the next update rebuilds
// them. Returns their paths.
std::vector<std::string> forget(const store::DataDirectory& data, std::string_view directory);

// For service::Service: answers `hist:` terms from the commit index.
query::HistoryMatcher matcher(store::DataDirectory data);

// A sentence for each repository of the view whose commits that matcher may miss.
std::vector<std::string> gaps(const store::DataDirectory& data, const store::View& view);

}  // namespace descry::history
