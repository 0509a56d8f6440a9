// Blocking HTTP/1.1 on one socket, plain or under TLS. Its source is the only one that includes Beast and
// Asio. Nothing here has a time limit: another thread ends a wait by shutting the socket down.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "http/message.h"

namespace descry::http {

// A certificate chain and its key, from PEM files.
class Tls {
 public:
  Tls(const std::string& certificate_file, const std::string& key_file);
  ~Tls();

 private:
  friend class Connection;
  struct State;
  std::unique_ptr<State> state_;
};

// A request as it arrived.
struct Incoming {
  std::string method;
  std::string target;
  Pairs headers;  // Names are lower-case.
  std::string body;
  bool keep_alive = false;
  std::optional<Response> refusal;  // The answer to one that was malformed or too large.
};

struct Framing {
  bool keep_alive = false;
  bool with_body = true;
};

class Connection {
 public:
  struct State;
  explicit Connection(std::unique_ptr<State> state);
  ~Connection();

  int socket() const;
  const std::string& peer() const;
  bool peer_is_loopback() const;

  // Each of these gives false or nothing once the client is gone. `tls` must outlive the connection.
  bool start_tls(const Tls& tls);
  bool wait_for_request();
  std::optional<Incoming> receive(size_t max_header_bytes, size_t max_body_bytes);
  // Calls `before_piece` ahead of each piece of at most 256 KiB.
  bool send(Response response, Framing framing, const std::function<void()>& before_piece);
  // Ends our side and reads to the end of theirs. Closing with unread input would destroy the last answer.
  void finish();

 private:
  std::unique_ptr<State> state_;
};

// Thread-safe. It must outlive its connections.
class Listener {
 public:
  // Port 0 takes a free one.
  Listener(const std::string& host, uint16_t port);
  ~Listener();

  uint16_t port() const;
  bool is_loopback() const;
  // Waits for a client; null after close().
  std::unique_ptr<Connection> accept();
  void close();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace descry::http
