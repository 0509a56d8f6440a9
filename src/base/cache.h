// Keeps the most recently used values, up to a total weight.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace descry {

// Thread-safe. Two threads that miss the same key both make its value.
template <class Value>
class Cache {
 public:
  using Weigh = size_t (*)(const Value&);
  Cache(size_t capacity, Weigh weigh) : capacity_(capacity), weigh_(weigh) {}

  template <class Make>
  std::shared_ptr<const Value> get(const std::string& key, const Make& make) {
    std::unique_lock lock(mutex_);
    if (const auto found = places_.find(key); found != places_.end()) {
      items_.splice(items_.begin(), items_, found->second);
      return found->second->value;
    }
    lock.unlock();
    auto value = std::make_shared<const Value>(make());
    const size_t weight = sizeof(Item) + 2 * key.size() + weigh_(*value);
    lock.lock();
    if (places_.contains(key)) return value;
    places_[key] = items_.insert(items_.begin(), {key, value, weight});
    for (weight_ += weight; weight_ > capacity_; items_.pop_back()) {
      weight_ -= items_.back().weight;
      places_.erase(items_.back().key);
    }
    return value;
  }

  // Returns how many values it held.
  size_t clear() {
    const std::scoped_lock lock(mutex_);
    const size_t count = items_.size();
    items_.clear();
    places_.clear();
    weight_ = 0;
    return count;
  }

 private:
  struct Item {
    std::string key;
    std::shared_ptr<const Value> value;
    size_t weight;
  };

  size_t capacity_;
  Weigh weigh_;
  std::mutex mutex_;
  std::list<Item> items_;  // The most recently used first.
  std::unordered_map<std::string, typename std::list<Item>::iterator> places_;
  size_t weight_ = 0;
};

}  // namespace descry
