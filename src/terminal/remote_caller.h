// A `descry` at the other end of a socket, as the server that runs its command sees it.
#pragma once

#include <functional>

#include "launch/channel.h"
#include "terminal/caller.h"

namespace descry::terminal {

struct ServedIndex {
  const service::Service& service;
  bool is_kept_fresh = false;
  // Returns once the index has every change made so far. False if this server cannot see to that.
  std::function<bool(const Cancellation&)> catch_up;
};

class RemoteCaller : public Caller {
 public:
  RemoteCaller(launch::Invocation invocation, int socket, const ServedIndex& index,
               const Cancellation& cancellation)
      : Caller(std::move(invocation)), socket_(socket), index_(index), cancellation_(cancellation) {}

  // Throws `cancelled` once the other end has left.
  void print(std::string_view bytes) override;
  void tell(std::string_view message) override;
  // If the command means another index or configuration, it declines, and throws `cancelled`.
  service::Session open_session(const Location& location, Update update) override;

  void finish(int status) const;

 private:
  bool send_as(launch::Packet kind, std::string_view bytes) const;

  int socket_;
  const ServedIndex& index_;
  const Cancellation& cancellation_;
};

}  // namespace descry::terminal
