#include "base/subprocess.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "base/error.h"

namespace descry {
namespace {

constexpr size_t kept_error_bytes = 8192;

struct Channel {
  FileDescriptor ours;
  FileDescriptor theirs;
};

Channel output_channel() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("create", "a pipe");
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

// A socket, because only send() can write to a dead child without raising SIGPIPE.
Channel input_channel() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("create", "a socket pair");
  }
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  const auto name_of = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& change : changes) {
    std::erase_if(entries, [&](const std::string& entry) { return name_of(entry) == name_of(change); });
    if (change.find('=') != std::string::npos) entries.push_back(change);
  }
  return entries;
}

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    if (text.find('\0') != std::string::npos) {
      throw Error(ErrorKind::invalid_input, "a command's argument cannot hold a NUL byte");
    }
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Subprocess::Subprocess(const Command& command)
    : program_(command.arguments.at(0)), cancellation_(command.cancellation) {
  const std::vector<std::string> environment = environment_with(command.environment);
  const std::vector<char*> argument_pointers = null_terminated(command.arguments);
  const std::vector<char*> environment_pointers = null_terminated(environment);
  Channel input = input_channel();
  Channel output = output_channel();
  Channel errors = output_channel();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.theirs.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.theirs.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.theirs.get(), STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  if (!command.directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());

  // Its own session: no terminal to prompt on, and one signal reaches all that it starts.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  const int failure = posix_spawnp(&process_, program_.c_str(), &actions, &attributes,
                                   argument_pointers.data(), environment_pointers.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    errno = failure;
    throw_system_error("run", program_);
  }
  input_ = std::move(input.ours);
  output_ = std::move(output.ours);
  error_output_ = std::move(errors.ours);
}

Subprocess::~Subprocess() { stop(); }

int Subprocess::stop() {
  if (process_ < 0) return 0;
  kill(-process_, SIGKILL);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = -1;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Subprocess::pump(std::string_view input, AfterInput after_input, const Reader& reader,
                      Duration time_limit) {
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  std::array<char, 65536> buffer;
  const auto read_from = [&](FileDescriptor& source) {
    const ssize_t count = read(source.get(), buffer.data(), buffer.size());
    if (count == 0 || (count < 0 && errno != EINTR)) source = FileDescriptor();
    return std::string_view(buffer.data(), std::max<ssize_t>(count, 0));
  };

  while (output_ || error_output_) {
    if (input.empty() && after_input == AfterInput::close) input_ = FileDescriptor();
    std::array<pollfd, 3> waits{{{input.empty() ? -1 : input_.get(), POLLOUT, 0},
                                 {output_.get(), POLLIN, 0},
                                 {error_output_.get(), POLLIN, 0}}};
    const auto left = std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now()).count();
    if (left <= 0) {
      stop();
      throw Error(ErrorKind::limit_exceeded,
                  fmt::format("{} gave no answer within {:g} s", program_, time_limit.count() / 1000.0));
    }
    if (cancellation_ != nullptr) cancellation_->check();
    if (poll(waits.data(), waits.size(), static_cast<int>(std::min<int64_t>(left, 200))) <= 0) continue;

    if (waits[0].revents != 0) {
      const ssize_t sent = send(input_.get(), input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent >= 0) input.remove_prefix(sent);
      if (sent < 0 && errno != EAGAIN && errno != EINTR) input = {};
    }
    if (waits[2].revents != 0)
      errors_ += read_from(error_output_).substr(0, kept_error_bytes - errors_.size());
    if (waits[1].revents != 0) {
      const std::string_view piece = read_from(output_);
      if (!piece.empty() && !reader(piece)) return true;
    }
  }
  return false;
}

bool Subprocess::exchange(std::string_view input, const Reader& reader, Duration time_limit) {
  return pump(input, AfterInput::keep_open, reader, time_limit);
}

int Subprocess::finish(std::string_view input, const Reader& reader, Duration time_limit) {
  if (pump(input, AfterInput::close, reader, time_limit)) {
    stop();
    return 0;
  }
  // A child closes its output just before it exits; wait for that, but not for ever.
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  siginfo_t exit{};
  for (useconds_t pause = 20; process_ >= 0 && std::chrono::steady_clock::now() < deadline;
       pause = std::min<useconds_t>(pause * 2, 50'000)) {
    if (waitid(P_PID, process_, &exit, WEXITED | WNOHANG | WNOWAIT) != 0 || exit.si_pid != 0) break;
    usleep(pause);
  }
  return stop();
}

CommandResult run_command(const Command& command, std::string_view input, Subprocess::Duration time_limit) {
  Subprocess child(command);
  CommandResult result;
  const auto keep = [&](std::string_view piece) {
    result.output += piece;
    return true;
  };
  result.status = child.finish(input, keep, time_limit);
  result.errors = child.errors();
  return result;
}

}  // namespace descry
