#include "indexer/work_shares.h"

#include <algorithm>
#include <exception>
#include <thread>

namespace descry::indexer {

std::optional<size_t> WorkShares::next(size_t worker) {
  const std::scoped_lock lock(mutex_);
  Range& own = shares_[worker];
  if (own.size() == 0) {
    Range& largest = *std::max_element(shares_.begin(), shares_.end(),
                                       [](Range left, Range right) { return left.size() < right.size(); });
    if (largest.size() == 0) return std::nullopt;
    own = {largest.begin + largest.size() / 2, largest.end};
    largest.end = own.begin;
  }
  return own.begin++;
}

void WorkShares::run(size_t jobs, size_t workers, const std::function<void(const NextJob&)>& work) {
  WorkShares all;
  all.shares_.resize(workers);
  all.shares_.front() = {0, static_cast<uint32_t>(jobs)};
  std::exception_ptr failure;
  const auto run_worker = [&](size_t worker) {
    try {
      work([&] { return all.next(worker); });
    } catch (...) {
      const std::scoped_lock lock(all.mutex_);
      std::fill(all.shares_.begin(), all.shares_.end(), Range());
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (size_t worker = 1; worker < workers; ++worker) threads.emplace_back(run_worker, worker);
    run_worker(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace descry::indexer
