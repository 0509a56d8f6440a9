#include "indexer/keeper.h"

#include <algorithm>
#include <utility>

#include "mirrors/mirrors.h"

namespace descry::indexer {
namespace {

using std::chrono::milliseconds;

// An editor's save is several events; a checkout is thousands.
constexpr milliseconds quiet_time{25};
constexpr milliseconds longest_wait_for_quiet{300};
constexpr size_t most_changed_paths = 64;
// For what no watch reports: network file systems, and ignore rules outside the tree.
constexpr std::chrono::minutes safety_rescan_interval{10};

bool has_directory(const std::vector<std::string>& paths, const fs::path& root) {
  std::error_code gone;
  return std::ranges::any_of(paths,
                             [&](const std::string& path) { return fs::is_directory(root / path, gone); });
}

}  // namespace

Keeper::Keeper(store::DataDirectory data, config::Config config, Flags flags, Listener listener)
    : data_(std::move(data)), listener_(std::move(listener)), config_(std::move(config)) {
  // An index that exists is brought up to date without waiting for the remotes.
  if (config_.indexing.has_remotes() && data_.has_index()) request({.flags = flags});
  request({.flags = std::move(flags), .fetch_remotes = true});
  thread_ = std::jthread([this] { run(); });
  fetch_thread_ = std::jthread([this] { run_fetches(); });
}

Keeper::~Keeper() {
  const std::scoped_lock lock(mutex_);
  cancellation_.cancel();
  fetch_wanted_.notify_one();
  watcher_.wake();
}

std::shared_future<Summary> Keeper::request(UpdateOptions options) {
  const std::scoped_lock lock(mutex_);
  const bool fetches = std::exchange(options.fetch_remotes, false) && config_.indexing.has_remotes();
  Request& queued = (fetches ? fetches_ : requests_).emplace_back(Request{std::move(options), {}});
  fetch_wanted_.notify_one();
  watcher_.wake();
  return queued.done.get_future();
}

void Keeper::run_fetches() {
  std::unique_lock lock(mutex_);
  Clock::time_point last_full_fetch = Clock::now();
  while (true) {
    const auto due = last_full_fetch + std::chrono::minutes(config_.indexing.fetch_minutes);
    fetch_wanted_.wait_until(lock, due, [this] { return !fetches_.empty() || cancellation_.cancelled(); });
    if (cancellation_.cancelled()) return;
    if (fetches_.empty()) fetches_.emplace_back();
    Request request = std::move(fetches_.front());
    fetches_.pop_front();
    if (request.options.only_projects.empty()) last_full_fetch = Clock::now();
    const config::Indexing settings = config_.indexing;
    lock.unlock();
    try {
      mirrors::fetch_remotes(data_, settings, request.options.only_projects, cancellation_);
    } catch (const std::exception&) {
      request.fetch_failure = std::current_exception();
    }
    lock.lock();
    if (settings.has_remotes()) requests_.push_back(std::move(request));
    watcher_.wake();
  }
}

void Keeper::reconfigure(config::Config config) {
  const bool has_remotes = config.indexing.has_remotes();
  {
    const std::scoped_lock lock(mutex_);
    config_ = std::move(config);
  }
  request({});
  if (has_remotes) request({.fetch_remotes = true});
}

Keeper::Status Keeper::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

std::optional<std::shared_future<Summary>> Keeper::catch_up() {
  const std::scoped_lock lock(mutex_);
  if (is_fresh_ && !watcher_.has_news()) return std::nullopt;
  if (!catching_up_) caught_up_ = catching_up_.emplace().get_future();
  watcher_.wake();
  return caught_up_;
}

void Keeper::set_fresh(bool is_fresh) {
  const std::scoped_lock lock(mutex_);
  is_fresh_ = is_fresh;
}

void Keeper::take_news() {
  if (!watcher_.has_news()) return;
  set_fresh(false);
  watcher_.take_news(changed_);
}

std::optional<Keeper::Request> Keeper::next_request() {
  take_news();
  std::unique_lock lock(mutex_);
  if (!requests_.empty()) {
    Request first = std::move(requests_.front());
    requests_.pop_front();
    return first;
  }
  if (Clock::now() >= next_rescan_) return Request();
  if (changed_.empty() && !catching_up_) return std::nullopt;

  // Someone who waits for the index ends the wait for quiet.
  const bool is_awaited = catching_up_.has_value();
  lock.unlock();
  for (const auto limit = Clock::now() + longest_wait_for_quiet;
       !is_awaited && Clock::now() < limit && watcher_.wait(quiet_time);) {
    take_news();
  }
  Request request;
  lock.lock();
  const bool is_asked = catching_up_.has_value();
  if (is_asked) request.done = *std::exchange(catching_up_, std::nullopt);
  lock.unlock();
  take_news();
  // Past the limit on watches, only a rescan can promise that the index has every change.
  if (changed_.size() <= most_changed_paths && (is_asked ? can_follow_changes() : failures_ == 0))
    request.options.changed_paths.emplace(changed_.begin(), changed_.end());
  changed_.clear();
  return request;
}

void Keeper::perform(Request request) {
  std::unique_lock lock(mutex_);
  const config::Config config = config_;
  Status status = status_;
  status_.is_updating = true;
  lock.unlock();

  UpdateOptions& options = request.options;
  options.before_listing = [this](const fs::path& directory, const std::string& name) {
    watcher_.watch(directory, name);
  };
  const bool is_complete = !options.changed_paths && options.only_projects.empty();
  std::exception_ptr failure;
  try {
    status.last_summary = update(data_, config, options, progress_, cancellation_);
    if (request.fetch_failure) std::rethrow_exception(request.fetch_failure);
    status.last_error.clear();
    if (is_complete) {
      failures_ = 0;
      has_revisions_ = status.last_summary->has_revisions;
    }
  } catch (const std::exception& error) {
    failure = std::current_exception();
    status.last_error = error.what();
    failures_ = std::min(failures_ + 1, 8);
  }
  status.is_updating = false;
  status.only_files_changed =
      options.changed_paths && !has_directory(*options.changed_paths, config.source_root);
  status.sees_every_change = watcher_.sees_everything();

  const Clock::time_point now = Clock::now();
  if (is_complete)
    next_rescan_ =
        now + (status.sees_every_change && !has_revisions_ ? safety_rescan_interval : rescan_interval);
  if (failures_ > 0) next_rescan_ = now + std::chrono::seconds(1 << failures_);

  lock.lock();
  status_ = status;
  lock.unlock();
  if (listener_ && !cancellation_.cancelled()) listener_(status);
  if (failure) {
    request.done.set_exception(failure);
  } else {
    request.done.set_value(*status.last_summary);
  }
}

void Keeper::run() {
  while (!cancellation_.cancelled()) {
    if (std::optional<Request> request = next_request()) {
      perform(std::move(*request));
      continue;
    }
    set_fresh(can_follow_changes());
    if (!cancellation_.cancelled())
      watcher_.wait(std::chrono::ceil<milliseconds>(next_rescan_ - Clock::now()));
  }
}

}  // namespace descry::indexer
