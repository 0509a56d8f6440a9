// Gives each file to one translation unit, so that a header is described once.
#pragma once

#include <mutex>
#include <set>
#include <string>

namespace descry::clang {

// Thread-safe.
class Claims {
 public:
  // Returns whether the file is now the caller's.
  bool take(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return taken_.insert(path).second;
  }

  void release(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    taken_.erase(path);
  }

  bool is_taken(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    return taken_.contains(path);
  }

 private:
  mutable std::mutex mutex_;
  std::set<std::string> taken_;
};

}  // namespace descry::clang
