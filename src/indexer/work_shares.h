// Shares out a list of jobs so that each worker gets long runs of neighbours. Neighbouring files use the
// same words, so segments then repeat less of each other's dictionaries.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "base/text.h"

namespace descry::indexer {

class WorkShares {
 public:
  using NextJob = std::function<std::optional<size_t>()>;

  // Runs `work` on each of `workers` threads, and rethrows the first failure, after which no job is handed
  // out. They are threads of their own, as they wait for files and children, and searches need the shared
  // pool.
  static void run(size_t jobs, size_t workers, const std::function<void(const NextJob&)>& work);

 private:
  std::optional<size_t> next(size_t worker);

  std::mutex mutex_;
  std::vector<Range> shares_;
};

}  // namespace descry::indexer
