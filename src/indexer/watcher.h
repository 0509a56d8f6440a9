// Learns from the kernel which paths in the watched directories have changed.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "base/file.h"

namespace descry::indexer {

class Watcher {
 public:
  Watcher();

  // Thread-safe. Changes are reported below `name`.
  void watch(const fs::path& directory, const std::string& name);
  // False once the kernel has refused a watch, so that changes can go unnoticed.
  bool sees_everything() const;

  // Waits until something changes, wake() is called or the time is up. Adds the changed paths, or "" if
  // anything may have changed. Returns whether there were any.
  bool wait(std::chrono::milliseconds time, std::set<std::string>& changed);
  // Thread-safe.
  void wake() const;

 private:
  void forget_below(const std::string& name);

  FileDescriptor events_;
  FileDescriptor wake_up_;
  mutable std::mutex mutex_;
  std::multimap<int, std::string> names_;  // Followed links can give a directory several.
  bool sees_everything_;
};

}  // namespace descry::indexer
