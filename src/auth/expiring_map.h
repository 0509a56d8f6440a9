// Values that lapse. The size is bounded: when it is full, the one nearest its end makes room.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace descry::auth {

using Clock = std::chrono::steady_clock;

// Thread-safe.
template <class Value>
class ExpiringMap {
 public:
  explicit ExpiringMap(size_t capacity) : capacity_(capacity) {}

  void put(const std::string& key, Value value, Clock::time_point end) {
    const std::scoped_lock lock(mutex_);
    remove(key);
    if (entries_.size() >= capacity_) remove(by_end_.begin()->second);
    entries_.emplace(key, Entry{std::move(value), by_end_.emplace(end, key)});
  }

  std::optional<Value> get(const std::string& key, Clock::time_point now) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    if (found == entries_.end() || found->second.end->first <= now) return std::nullopt;
    return found->second.value;
  }

  void erase(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    remove(key);
  }

 private:
  using Ends = std::multimap<Clock::time_point, std::string>;
  struct Entry {
    Value value;
    Ends::iterator end;
  };

  void remove(const std::string& key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return;
    by_end_.erase(found->second.end);
    entries_.erase(found);
  }

  size_t capacity_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  Ends by_end_;
};

}  // namespace descry::auth
