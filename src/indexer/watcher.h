// Learns from the kernel which paths in the watched directories have changed.
#pragma once

#include <sys/inotify.h>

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

  // Waits until there is news, wake() is called or the time is up. Returns whether there is news.
  bool wait(std::chrono::milliseconds time);
  // Thread-safe. The kernel reports a change before the call that made it returns.
  bool has_news() const { return unread_size() > 0; }
  // Adds the paths that have changed so far, or "" if anything may have.
  void take_news(std::set<std::string>& changed);
  // Thread-safe.
  void wake() const;

 private:
  size_t unread_size() const;
  void note(const inotify_event& event, std::set<std::string>& changed);
  void forget_below(const std::string& name);

  FileDescriptor events_;
  FileDescriptor wake_up_;
  mutable std::mutex mutex_;
  std::multimap<int, std::string> names_;  // Followed links can give a directory several.
  bool sees_everything_;
};

}  // namespace descry::indexer
