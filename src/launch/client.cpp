#include "launch/client.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "launch/channel.h"
#include "launch/default_data.h"

namespace descry::launch {
namespace {

constexpr int patience_in_microseconds = 5 * milliseconds_between_heartbeats * 1000;

// Only a guess: the server reads the arguments properly, and declines unless they mean its own index.
std::vector<std::string> likely_data_folders(const Invocation& invocation) {
  const std::vector<std::string>& arguments = invocation.arguments;
  for (size_t at = 0; at < arguments.size(); ++at) {
    if (arguments[at].starts_with("--data=")) return {arguments[at].substr(arguments[at].find('=') + 1)};
    if ((arguments[at] == "--data" || arguments[at] == "-d") && at + 1 < arguments.size())
      return {arguments[at + 1]};
  }
  return default_data_folders(invocation.directory);
}

bool send_request(int server, const Invocation& invocation) {
  const timeval limit{.tv_usec = patience_in_microseconds};
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO})
    setsockopt(server, SOL_SOCKET, option, &limit, sizeof limit);
  const std::string request = invocation.encode();
  const std::vector<std::string> folders = likely_data_folders(invocation);
  const auto connects = [server](const std::string& data) {
    return at_socket_in(data, server, connect) == 0;
  };
  return !invocation.directory.empty() && request.size() <= max_payload_size &&
         std::any_of(folders.begin(), folders.end(), connects) && may_ask(geteuid(), user_at(server)) &&
         send(server, request.data(), request.size(), MSG_NOSIGNAL) > 0;
}

bool print(std::string_view bytes, std::FILE* stream) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

std::optional<int> print_reply(int server) {
  std::array<char, 1 + max_payload_size> packet;
  for (bool has_printed = false;;) {
    const ssize_t size = recv(server, packet.data(), packet.size(), 0);
    if (size < 0 && (errno == EINTR || (errno == EAGAIN && has_printed))) continue;
    if (size <= 0 && !has_printed) return std::nullopt;
    if (size <= 0) return fail("the server stopped before it had finished; run the command again");
    const std::string_view payload(packet.data() + 1, size - 1);
    has_printed |= !payload.empty();
    switch (static_cast<Packet>(packet.front())) {
      case Packet::output:
        if (print(payload, stdout)) break;
        return fail(std::string("cannot write standard output: ") + std::strerror(errno));
      case Packet::errors: print(payload, stderr); break;
      case Packet::status: return payload.empty() ? exit_error : payload.front();
      case Packet::heartbeat: break;
    }
  }
}

}  // namespace

std::optional<int> ask_server(const Invocation& invocation) {
  const int server = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
  // With a standard stream closed, the socket would take its place.
  const bool is_sent = server > STDERR_FILENO && send_request(server, invocation);
  const std::optional<int> status = is_sent ? print_reply(server) : std::nullopt;
  if (server >= 0) close(server);
  return status;
}

int fail(std::string_view message) {
  print("descry: " + std::string(message) + '\n', stderr);
  return exit_error;
}

}  // namespace descry::launch
