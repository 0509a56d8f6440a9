#include "indexer/watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <vector>

#include "base/error.h"
#include "base/paths.h"
#include "indexer/file_selection.h"

namespace descry::indexer {

Watcher::Watcher()
    : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
      wake_up_(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)),
      sees_everything_(static_cast<bool>(events_)) {
  if (!wake_up_) throw_system_error("create", "an event counter");
}

void Watcher::watch(const fs::path& directory, const std::string& name) {
  constexpr uint32_t changes = IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE |
                               IN_DELETE_SELF | IN_MOVE_SELF;
  const int watch =
      inotify_add_watch(events_.get(), directory.c_str(), changes | IN_ONLYDIR | IN_EXCL_UNLINK);
  const bool is_over_limit = watch < 0 && (errno == ENOSPC || errno == ENOMEM);
  const std::scoped_lock lock(mutex_);
  if (is_over_limit) sees_everything_ = false;
  const auto [first, last] = names_.equal_range(watch);
  if (watch >= 0 && std::none_of(first, last, [&](const auto& known) { return known.second == name; }))
    names_.emplace(watch, name);
}

bool Watcher::sees_everything() const {
  const std::scoped_lock lock(mutex_);
  return sees_everything_;
}

// A directory that has moved would go on reporting under its old name.
void Watcher::forget_below(const std::string& name) {
  for (auto known = names_.begin(); known != names_.end();) {
    const int watch = known->first;
    known = is_within(known->second, name) ? names_.erase(known) : std::next(known);
    if (!names_.contains(watch)) inotify_rm_watch(events_.get(), watch);
  }
}

bool Watcher::wait(std::chrono::milliseconds time) {
  std::array<pollfd, 2> waits{{{events_.get(), POLLIN, 0}, {wake_up_.get(), POLLIN, 0}}};
  poll(waits.data(), waits.size(), static_cast<int>(std::clamp<int64_t>(time.count(), 0, 60'000)));
  eventfd_t wake_ups = 0;
  eventfd_read(wake_up_.get(), &wake_ups);
  return has_news();
}

size_t Watcher::unread_size() const {
  int size = 0;
  return ioctl(events_.get(), FIONREAD, &size) == 0 ? size : 0;
}

void Watcher::take_news(std::set<std::string>& changed) {
  std::vector<char> buffer(unread_size());
  const ssize_t size = read(events_.get(), buffer.data(), buffer.size());
  const std::scoped_lock lock(mutex_);
  for (ssize_t at = 0; at < size;) {
    const auto& event = *reinterpret_cast<const inotify_event*>(buffer.data() + at);
    note(event, changed);
    at += static_cast<ssize_t>(sizeof event + event.len);
  }
}

void Watcher::note(const inotify_event& event, std::set<std::string>& changed) {
  if ((event.mask & IN_Q_OVERFLOW) != 0) changed.insert("");
  const std::string_view name = event.len > 0 ? event.name : "";
  std::vector<std::string> paths;
  for (auto [known, last] = names_.equal_range(event.wd); known != last; ++known) {
    // New ignore rules, or a new repository, change what the whole directory holds.
    const bool changes_rules = name == ".gitignore" || (name == ".git" && (event.mask & IN_ATTRIB) == 0);
    paths.push_back(changes_rules ? known->second : join_path(known->second, name));
  }
  for (const std::string& path : paths) {
    if ((event.mask & IN_MOVED_FROM) != 0 && (event.mask & IN_ISDIR) != 0) forget_below(path);
    changed.insert(path);
  }
  if ((event.mask & IN_IGNORED) != 0) names_.erase(event.wd);
}

void Watcher::wake() const { eventfd_write(wake_up_.get(), 1); }

}  // namespace descry::indexer
