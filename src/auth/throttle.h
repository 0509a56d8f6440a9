// Slows the guessing of passwords: after a few free failures, each doubles the wait before the next try.
// One failure is forgiven each minute, so that the typing mistakes of a whole office do not add up.
#pragma once

#include <string>

#include "auth/expiring_map.h"
#include "http/refusal.h"

namespace descry::auth {

// A 429 that says how long to wait.
class Throttled : public http::Refusal {
 public:
  explicit Throttled(std::chrono::seconds wait);
};

// Thread-safe. A key is whatever the failures are counted against.
class Throttle {
 public:
  explicit Throttle(int free_failures) : free_failures_(free_failures) {}

  // Throws Throttled if the key has to wait.
  void check(const std::string& key, Clock::time_point now) const;
  void fail(const std::string& key, Clock::time_point now);
  void forgive(const std::string& key) { records_.erase(key); }

 private:
  struct Record {
    int failures = 0;
    Clock::time_point next_try;
    Clock::time_point forgiven_until;
  };

  int free_failures_;
  std::mutex counting_;
  ExpiringMap<Record> records_{100'000};
};

}  // namespace descry::auth
