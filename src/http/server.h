// The HTTP server. Each connection has a thread, which reads a request, runs the handler and writes the
// answer: nothing is handed between threads on the way, and no slow search or client can block another.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "base/cancellation.h"
#include "http/message.h"

namespace descry::http {

constexpr size_t max_header_bytes = size_t{60} << 10;  // With the request line.

struct ServerOptions {
  size_t max_connections = 1000;
  size_t max_body_bytes = size_t{1} << 20;
  // For a request to start, for it to arrive whole, and for each 256 KiB of an answer to be taken.
  std::chrono::milliseconds client_time_limit = std::chrono::seconds(30);
  std::chrono::milliseconds work_time_limit = std::chrono::seconds(30);
  std::string tls_certificate;  // With both empty, plain HTTP.
  std::string tls_key;
  Pairs headers;  // Added to every response that has none of the same name.
};

// Thread-safe.
class Server {
 public:
  // Called from many threads. The request's `base` is empty.
  using Handler = std::function<Response(Request, const Cancellation&)>;

  // Takes the port, or throws; clients wait until start(). Port 0 takes a free one.
  Server(const std::string& host, uint16_t port);
  ~Server();

  uint16_t port() const;
  bool is_loopback() const;
  size_t connections() const;

  // Holds for new connections. If it throws, the old options stay.
  void configure(ServerOptions options);
  void start(Handler handler);
  // Refuses new clients, and waits for the requests under way, at most for their time limit.
  void stop();

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace descry::http
