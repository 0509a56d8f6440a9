// Lets long work stop early: when its client has left, or its time is up.
#pragma once

#include <atomic>
#include <chrono>

#include "base/error.h"

namespace descry {

// Thread-safe. A default-constructed one never expires by itself.
class Cancellation {
 public:
  using Clock = std::chrono::steady_clock;

  Cancellation() = default;
  explicit Cancellation(Clock::duration time_limit) : deadline_(Clock::now() + time_limit) {}

  void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
  bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }
  bool timed_out() const { return deadline_ != Clock::time_point::max() && Clock::now() > deadline_; }

  // Throws if the work should stop.
  void check() const {
    if (cancelled()) throw Error(ErrorKind::cancelled, "cancelled");
    if (timed_out()) throw Error(ErrorKind::limit_exceeded, "the time limit was reached; narrow the request");
  }

 private:
  std::atomic<bool> cancelled_ = false;
  Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace descry
