// How `descry` passes a command to a running server, through a socket in the data directory.
// It sends its Invocation as one packet. Each packet of the reply starts with its kind. A server that closes
// the connection without a reply has declined, and `descry` then runs the command itself.
#pragma once

#include <sys/socket.h>

#include <cstddef>
#include <string>

namespace descry::launch {

enum class Packet : char {
  output = 'o',
  errors = 'e',
  status = 's',     // The last, with the exit status as one byte.
  heartbeat = 'h',  // Tells a slow answer from a stopped server.
};

constexpr size_t max_payload_size = size_t{64} << 10;
constexpr int milliseconds_between_heartbeats = 100;

// Returns what bind() or connect() returns, when given the socket's address in a data directory.
int at_socket_in(const std::string& data, int socket, int (*act)(int, const sockaddr*, socklen_t));
// Who runs the other end.
uid_t user_at(int socket);
// A server answers with its owner's rights, so only its owner and root may ask it.
constexpr bool may_ask(uid_t client, uid_t server) { return client == server || client == 0; }

constexpr const char* socket_name = "terminal.socket";

}  // namespace descry::launch
