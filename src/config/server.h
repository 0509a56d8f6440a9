// [server]: where descry listens, and its limits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/auth.h"

namespace descry::config {

struct ListenAddress {
  std::string host = "127.0.0.1";
  uint16_t port = 8080;
  bool operator==(const ListenAddress&) const = default;

  // "HOST:PORT", "[IPV6]:PORT", or a port alone for the loopback address.
  static std::optional<ListenAddress> parse(std::string_view text);
};

struct Server {
  ListenAddress listen;
  // The two parts of `url`, the address that users type: "https://example.com" and "/code".
  std::string origin;
  std::string prefix;
  std::vector<std::string> hosts;  // Further names that clients may call us by.
  std::vector<std::string> cors_origins;
  bool allow_anonymous = false;
  fs::path tls_certificate;
  fs::path tls_key;
  std::string webhook_secret;

  int64_t max_connections = 1000;
  int64_t max_request_bytes = 1 << 20;
  int64_t client_timeout_seconds = 30;
  int64_t search_timeout_seconds = 30;

  std::string log_format;  // "text", "json", or empty: text on a terminal and JSON elsewhere.
  fs::path access_log;     // Empty: with the other logs, if there are users to name and no terminal.

  Auth auth;
};

Server read_server(Table& top);

}  // namespace descry::config
