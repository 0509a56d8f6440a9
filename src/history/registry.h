// The repositories that the last update found, so that nothing else has to search the tree for them.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "store/data_directory.h"

namespace descry::history {

struct Registration {
  bool is_pending = true;    // No attempt to index its commits has finished yet.
  std::string problem;       // Why the last one failed, if it did.
  int64_t retry_at = 0;      // In seconds since 1970; until then it is left alone.
  bool is_excluded = false;  // No repository, but a directory that the configuration leaves without history.
  bool operator==(const Registration&) const = default;
};

// By Mount::path.
using Registry = std::map<std::string, Registration, std::less<>>;

fs::path registry_file(const store::DataDirectory& data);
// Empty before the first update.
Registry read_registry(const store::DataDirectory& data);
void write_registry(const store::DataDirectory& data, const Registry& registry);

// The nearest repository at or above a path, or the registry's end.
Registry::const_iterator covering(const Registry& registry, std::string_view path);

// Whether the repository at `path` lies in one of the projects, or is the nearest above one.
bool holds_files_of(const Registry& registry, std::string_view path,
                    std::span<const store::Project* const> projects);

// A sentence on why the commit index may lack commits of the repository at `path`; empty if it lacks none.
std::string gap_in(std::string_view path, const Registration& registration);

}  // namespace descry::history
