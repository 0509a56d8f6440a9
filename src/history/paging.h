// Cuts one page out of a stream of commits.
#pragma once

#include <cstddef>
#include <utility>

#include "history/results.h"

namespace descry::history {

class Pager {
 public:
  Pager(size_t start, size_t count) : start_(start), count_(count) {}

  // Counts a commit, and calls `make_entry` only if it is on the page.
  template <class MakeEntry>
  void add(const MakeEntry& make_entry) {
    if (seen_++ < start_) return;
    log_.has_more = log_.entries.size() == count_;
    if (!log_.has_more) log_.entries.push_back(make_entry());
  }

  // Whether a commit beyond the page has been seen.
  bool has_more() const { return log_.has_more; }

  Log finish(bool has_seen_all) {
    if (has_seen_all || !log_.has_more) log_.total = seen_;
    return std::move(log_);
  }

 private:
  size_t start_;
  size_t count_;
  size_t seen_ = 0;
  Log log_;
};

}  // namespace descry::history
