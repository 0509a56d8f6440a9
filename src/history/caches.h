// What History keeps between requests. Nothing here depends on who asked: permissions are applied afterwards.
#pragma once

#include <vector>

#include "base/cache.h"
#include "history/access.h"
#include "history/history.h"
#include "history/registry.h"

namespace descry::history {

struct History::Caches {
  Caches();

  // Newest first, with the repository's own paths.
  std::shared_ptr<const std::vector<vcs::Commit>> file_log(const Subject& file);
  std::shared_ptr<const std::vector<vcs::Tag>> tags_of(const Subject& subject);
  std::shared_ptr<const Registry> registry(const store::DataDirectory& data);

  Cache<std::vector<vcs::Commit>> file_logs;
  Cache<std::vector<vcs::Tag>> tags;
  Cache<vcs::Blame> blames;
  Cache<Registry> registries;
};

}  // namespace descry::history
