// Watches over the open connections, whose own threads are blocked in a read, a write or a handler.
// It cuts off clients that are too slow, and cancels the work of those that have left.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <thread>

#include "base/cancellation.h"

namespace descry::http {

// Thread-safe.
class Watchdog {
  enum class Phase { idle, transferring, working, cut_off };
  struct Entry {
    int socket;
    Phase phase = Phase::idle;
    Cancellation::Clock::time_point deadline = Cancellation::Clock::time_point::max();
    Cancellation* work = nullptr;
  };

 public:
  using Duration = Cancellation::Clock::duration;

  // One connection's place in the list. Its socket must stay open for as long.
  class Watch {
   public:
    // It starts idle. Past `max_connections`, it cuts off the client that we have waited for longest.
    Watch(Watchdog& watchdog, int socket, Duration idle_limit, size_t max_connections);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    // False if it is past the limit and all the others are being worked for.
    bool has_room() const { return has_room_; }
    void idle(Duration limit) { enter(Phase::idle, limit, nullptr); }
    void transferring(Duration limit) { enter(Phase::transferring, limit, nullptr); }
    // `work` must live until the next phase.
    void working(Cancellation& work) { enter(Phase::working, {}, &work); }

   private:
    void enter(Phase phase, Duration limit, Cancellation* work);

    Watchdog& watchdog_;
    std::list<Entry>::iterator entry_;
    bool has_room_ = true;
  };

  Watchdog();
  ~Watchdog();

  size_t connections() const;
  // From now on cuts off idle connections, and after `grace` all. Returns once none is left.
  void drain(Duration grace);

 private:
  void run();
  void inspect();
  bool cut_off_slowest();
  void cut_off(Entry& entry);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Entry> entries_;
  size_t live_ = 0;  // Those not cut off.
  Cancellation::Clock::time_point drain_deadline_ = Cancellation::Clock::time_point::max();
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace descry::http
