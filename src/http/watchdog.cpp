#include "http/watchdog.h"

#include <poll.h>
#include <sys/socket.h>

namespace descry::http {
namespace {

using Clock = Cancellation::Clock;

constexpr auto inspection_interval = std::chrono::milliseconds(50);

bool client_has_left(int socket) {
  pollfd interest{.fd = socket, .events = POLLRDHUP};
  return ::poll(&interest, 1, 0) > 0;
}

}  // namespace

Watchdog::Watch::Watch(Watchdog& watchdog, int socket, Duration idle_limit, size_t max_connections)
    : watchdog_(watchdog) {
  const std::scoped_lock lock(watchdog_.mutex_);
  if (watchdog_.entries_.empty()) watchdog_.changed_.notify_all();
  if (watchdog_.live_ >= max_connections) has_room_ = watchdog_.cut_off_slowest();
  entry_ =
      watchdog_.entries_.insert(watchdog_.entries_.end(), {socket, Phase::idle, Clock::now() + idle_limit});
  ++watchdog_.live_;
}

Watchdog::Watch::~Watch() {
  const std::scoped_lock lock(watchdog_.mutex_);
  if (entry_->phase != Phase::cut_off) --watchdog_.live_;
  watchdog_.entries_.erase(entry_);
  if (watchdog_.drain_deadline_ != Clock::time_point::max()) watchdog_.changed_.notify_all();
}

void Watchdog::Watch::enter(Phase phase, Duration limit, Cancellation* work) {
  const auto deadline = work != nullptr ? Clock::time_point::max() : Clock::now() + limit;
  const std::scoped_lock lock(watchdog_.mutex_);
  if (entry_->phase != Phase::cut_off) {
    *entry_ = {entry_->socket, phase, deadline, work};
  } else if (work != nullptr) {
    work->cancel();
  }
}

Watchdog::Watchdog() : thread_([this] { run(); }) {}

Watchdog::~Watchdog() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

size_t Watchdog::connections() const {
  const std::scoped_lock lock(mutex_);
  return live_;
}

bool Watchdog::cut_off_slowest() {
  Entry* slowest = nullptr;
  for (Entry& entry : entries_) {
    if (entry.deadline < (slowest != nullptr ? slowest->deadline : Clock::time_point::max()))
      slowest = &entry;
  }
  if (slowest != nullptr) cut_off(*slowest);
  return slowest != nullptr;
}

void Watchdog::drain(Duration grace) {
  std::unique_lock lock(mutex_);
  drain_deadline_ = Clock::now() + grace;
  changed_.wait(lock, [&] { return entries_.empty(); });
}

void Watchdog::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return stopping_ || !entries_.empty(); });
    if (changed_.wait_for(lock, inspection_interval, [&] { return stopping_; })) return;
    inspect();
  }
}

void Watchdog::inspect() {
  const auto now = Clock::now();
  const bool draining = drain_deadline_ != Clock::time_point::max();
  for (Entry& entry : entries_) {
    if (entry.phase == Phase::cut_off) continue;
    if (now > entry.deadline || now > drain_deadline_ || (draining && entry.phase == Phase::idle)) {
      cut_off(entry);
    } else if (entry.phase == Phase::working && client_has_left(entry.socket)) {
      entry.work->cancel();
    }
  }
}

void Watchdog::cut_off(Entry& entry) {
  if (entry.work != nullptr) entry.work->cancel();
  ::shutdown(entry.socket, SHUT_RDWR);
  entry = {.socket = entry.socket, .phase = Phase::cut_off};
  --live_;
}

}  // namespace descry::http
