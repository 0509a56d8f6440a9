#include "terminal/attendant.h"

#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <condition_variable>

#include "launch/channel.h"
#include "launch/client.h"
#include "terminal/program.h"

namespace descry::terminal {
namespace {

// A pager can hold one for as long as it likes. While all are held, further commands run by themselves.
constexpr size_t thread_count = 8;
constexpr std::chrono::milliseconds heartbeat_interval{launch::milliseconds_between_heartbeats};
constexpr const char* catch_up_name = "--catch-up";
constexpr const char* keeps_fresh_name = "--keeps-fresh";

bool server_agrees(const char* question, const store::DataDirectory& data) {
  return launch::ask_server({{question, "--data", fs::absolute(data.path())}, "/"}) == 0;
}

int run_catch_up(CommandLine& line) {
  line.parse();
  line.caller().open_session(line.location(), Update::text);
  return 0;
}

}  // namespace

bool server_has_caught_up(const store::DataDirectory& data) { return server_agrees(catch_up_name, data); }

bool server_keeps_fresh(const store::DataDirectory& data) { return server_agrees(keeps_fresh_name, data); }

Attendant::Attendant(std::vector<Command> commands, ServedIndex index)
    : index_(std::move(index)), commands_(std::move(commands)) {
  commands_.push_back({.name = catch_up_name, .run = run_catch_up});
  if (index_.is_kept_fresh)
    commands_.push_back({.name = keeps_fresh_name, .run = [](CommandLine&) { return 0; }});
  if (!listen()) return;
  for (size_t count = 0; count < thread_count; ++count) threads_.emplace_back([this] { attend(); });
  threads_.emplace_back([this](const std::stop_token& stop) { send_heartbeats(stop); });
}

Attendant::~Attendant() {
  if (threads_.empty()) return;
  unlink((index_.service.data().path() / launch::socket_name).c_str());
  const std::scoped_lock lock(mutex_);
  is_stopping_ = true;
  shutdown(listener_.get(), SHUT_RDWR);
  for (Visit& visit : visits_) {
    shutdown(visit.socket, SHUT_RDWR);
    visit.cancellation.cancel();
  }
}

bool Attendant::listen() {
  const fs::path& data = index_.service.data().path();
  try {
    lock_ = FileLock::try_acquire(data / "terminal.lock");
  } catch (const Error&) {
    // A read-only index can still be served.
    return false;
  }
  if (!lock_) return false;
  // One that a killed server left.
  unlink((data / launch::socket_name).c_str());
  listener_ = FileDescriptor(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  arrivals_ = FileDescriptor(epoll_create1(EPOLL_CLOEXEC));
  return launch::at_socket_in(data, listener_.get(), bind) == 0 &&
         ::listen(listener_.get(), SOMAXCONN) == 0 && await_next_arrival(EPOLL_CTL_ADD);
}

// Unlike accept(), epoll wakes the thread that worked last, whose memory is still in the processor's cache.
bool Attendant::await_next_arrival(int operation) const {
  epoll_event once{.events = EPOLLIN | EPOLLONESHOT};
  return epoll_ctl(arrivals_.get(), operation, listener_.get(), &once) == 0;
}

void Attendant::attend() {
  while (true) {
    if (epoll_event event{}; epoll_wait(arrivals_.get(), &event, 1, -1) != 1) continue;
    const FileDescriptor socket(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    await_next_arrival(EPOLL_CTL_MOD);
    std::unique_lock lock(mutex_);
    if (is_stopping_) return;
    const auto visit = visits_.emplace(visits_.end(), socket.get());
    lock.unlock();
    if (!socket) {
      // Out of descriptors, most likely.
      std::this_thread::sleep_for(heartbeat_interval);
    } else if (launch::may_ask(launch::user_at(socket.get()), geteuid())) {
      answer(*visit);
    }
    lock.lock();
    visits_.erase(visit);
  }
}

void Attendant::answer(Visit& visit) const {
  std::array<char, launch::max_payload_size> request;
  const ssize_t size = recv(visit.socket, request.data(), request.size(), 0);
  auto invocation =
      launch::Invocation::decode({request.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))});
  const auto is_named = [&](const Command& command) { return command.name == invocation->arguments.front(); };
  if (!invocation || invocation->arguments.empty() ||
      std::none_of(commands_.begin(), commands_.end(), is_named))
    return;
  RemoteCaller caller(std::move(*invocation), visit.socket, index_, visit.cancellation);
  caller.finish(run_program(commands_, caller));
}

// They also find out who has left.
void Attendant::send_heartbeats(const std::stop_token& stop) {
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  while (!stopped.wait_for(lock, stop, heartbeat_interval, [&] { return stop.stop_requested(); })) {
    for (Visit& visit : visits_) {
      constexpr launch::Packet packet = launch::Packet::heartbeat;
      if (send(visit.socket, &packet, 1, MSG_NOSIGNAL | MSG_DONTWAIT) < 0 && errno != EAGAIN)
        visit.cancellation.cancel();
    }
  }
}

}  // namespace descry::terminal
