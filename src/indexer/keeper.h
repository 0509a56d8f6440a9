// Keeps an index fresh on a thread of its own: it watches the tree, fetches remotes and takes requests.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>

#include "indexer/update.h"
#include "indexer/watcher.h"

namespace descry::indexer {

// Thread-safe. Destroying it cancels the update that is running.
class Keeper {
 public:
  struct Status {
    bool is_updating = true;
    // False past the kernel's limit on watches: the tree is then rescanned every `rescan_interval`.
    bool sees_every_change = true;
    bool only_files_changed = false;  // The latest update was for reported changes, and none was a directory.
    std::optional<Summary> last_summary;
    std::string last_error;  // Of the latest update; empty if it went well.
  };
  // Called on the keeper's thread after each update.
  using Listener = std::function<void(const Status&)>;
  static constexpr std::chrono::seconds rescan_interval{30};

  // Starts with a full update, to which `flags` apply.
  Keeper(store::DataDirectory data, config::Config config, Flags flags = {}, Listener listener = {});
  ~Keeper();

  // Runs an update with these options soon. The future holds its summary or its failure.
  std::shared_future<Summary> request(UpdateOptions options);
  // Nothing if the index has every change made so far; otherwise an update after which it will.
  std::optional<std::shared_future<Summary>> catch_up();
  // Updates the index to match.
  void reconfigure(config::Config config);

  const Progress& progress() const { return progress_; }
  Status status() const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Request {
    UpdateOptions options;
    std::promise<Summary> done;
    std::exception_ptr fetch_failure;
  };

  void run();
  void run_fetches();
  void take_news();
  void set_fresh(bool is_fresh);
  std::optional<Request> next_request();
  bool can_follow_changes() const { return failures_ == 0 && watcher_.sees_everything(); }
  void perform(Request request);

  const store::DataDirectory data_;
  const Listener listener_;
  Progress progress_;
  Cancellation cancellation_;
  Watcher watcher_;

  mutable std::mutex mutex_;
  config::Config config_;
  std::deque<Request> requests_;
  std::deque<Request> fetches_;  // Requests that wait for their remotes to be fetched first.
  std::condition_variable fetch_wanted_;
  Status status_;
  bool is_fresh_ = false;  // But for the watcher's news.
  std::optional<std::promise<Summary>> catching_up_;
  std::shared_future<Summary> caught_up_;

  // Of the keeper's thread alone.
  std::set<std::string> changed_;
  Clock::time_point next_rescan_ = Clock::time_point::max();
  int failures_ = 0;
  bool has_revisions_ = false;
  std::jthread thread_;
  std::jthread fetch_thread_;  // So that a slow remote never delays a saved file.
};

}  // namespace descry::indexer
