#include "history/subsequence.h"

#include <algorithm>

namespace descry::history {
namespace {

using Sequence = std::span<const uint32_t>;

// What keeping a run costs, so that the budget bounds memory too.
constexpr int64_t steps_per_run = 8;

// A diagonal is a position in the longer sequence less one in the shorter. For each, this keeps the path that
// has got furthest with the deletions allowed so far.
class Search {
 public:
  Search(Sequence shorter, Sequence longer, int64_t steps)
      : shorter_(shorter), longer_(longer), steps_(steps), paths_(shorter.size() + longer.size() + 3) {}

  std::optional<Pairs> run() {
    const int64_t last = std::ssize(longer_) - std::ssize(shorter_);
    for (int64_t deletions = 0; path(last).reach < std::ssize(longer_); ++deletions) {
      for (int64_t diagonal = -deletions; diagonal < last && steps_ >= 0; ++diagonal) extend(diagonal);
      for (int64_t diagonal = last + deletions; diagonal >= last && steps_ >= 0; --diagonal) extend(diagonal);
      if (steps_ < 0) return std::nullopt;
    }
    Pairs pairs;
    for (int32_t number = path(last).last_run; number >= 0; number = runs_[number].previous) {
      const Run& run = runs_[number];
      for (uint32_t i = run.size; i-- > 0;) pairs.emplace_back(run.in_shorter + i, run.in_longer + i);
    }
    std::reverse(pairs.begin(), pairs.end());
    return pairs;
  }

 private:
  struct Path {
    int32_t reach = -1;  // In the longer sequence.
    int32_t last_run = -1;
  };

  // Of equal items.
  struct Run {
    uint32_t in_shorter;
    uint32_t in_longer;
    uint32_t size;
    int32_t previous;
  };

  Path& path(int64_t diagonal) { return paths_[diagonal + std::ssize(shorter_) + 1]; }

  void extend(int64_t diagonal) {
    Path best = path(diagonal - 1);
    if (++best.reach < path(diagonal + 1).reach) best = path(diagonal + 1);
    Run run{static_cast<uint32_t>(best.reach - diagonal), static_cast<uint32_t>(best.reach), 0,
            best.last_run};
    while (run.in_shorter + run.size < shorter_.size() && run.in_longer + run.size < longer_.size() &&
           shorter_[run.in_shorter + run.size] == longer_[run.in_longer + run.size]) {
      ++run.size;
    }
    --steps_;
    if (run.size > 0) {
      steps_ -= steps_per_run + run.size;
      best = {static_cast<int32_t>(run.in_longer + run.size), static_cast<int32_t>(runs_.size())};
      runs_.push_back(run);
    }
    path(diagonal) = best;
  }

  Sequence shorter_;
  Sequence longer_;
  int64_t steps_;
  std::vector<Path> paths_;
  std::vector<Run> runs_;
};

}  // namespace

std::optional<Pairs> common_subsequence(Sequence first, Sequence second, int64_t steps) {
  if (first.size() <= second.size()) return Search(first, second, steps).run();
  std::optional<Pairs> pairs = Search(second, first, steps).run();
  if (!pairs) return pairs;
  for (auto& [one, other] : *pairs) std::swap(one, other);
  return pairs;
}

}  // namespace descry::history
