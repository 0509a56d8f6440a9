// Answers the commands that `descry` passes to a server, on the index that the server has open.
#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "terminal/command_line.h"
#include "terminal/remote_caller.h"

namespace descry::terminal {

// Waits until a server's index has every change made so far. False if no server sees to that.
bool server_has_caught_up(const store::DataDirectory& data);
// Whether a server follows the source tree. It does not wait for an update.
bool server_keeps_fresh(const store::DataDirectory& data);

class Attendant {
 public:
  // The commands must only read, and reach the user and the index only through their Caller.
  // Does nothing if another server attends already or the data directory takes no socket: commands then run
  // by themselves.
  Attendant(std::vector<Command> commands, ServedIndex index);
  // Cuts off the commands under way.
  ~Attendant();

 private:
  struct Visit {
    explicit Visit(int connection) : socket(connection) {}
    int socket;
    Cancellation cancellation;
  };

  bool listen();
  bool await_next_arrival(int operation) const;
  void attend();
  void answer(Visit& visit) const;
  void send_heartbeats(const std::stop_token& stop);

  const ServedIndex index_;
  std::vector<Command> commands_;
  std::optional<FileLock> lock_;
  FileDescriptor listener_;
  FileDescriptor arrivals_;
  std::mutex mutex_;
  std::list<Visit> visits_;
  bool is_stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace descry::terminal
