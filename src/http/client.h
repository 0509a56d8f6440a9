// Requests to other servers.
#pragma once

#include <chrono>
#include <string>

#include "http/message.h"

namespace descry::http {

struct Outgoing {
  std::string method = "GET";
  std::string url;
  Pairs headers;
  std::string body;
  std::string ca_file;  // Empty: the system's authorities.
  std::chrono::milliseconds time_limit = std::chrono::seconds(20);
  size_t max_response_bytes = size_t{32} << 20;
};

// Follows no redirect. The response's header names are lower-case. Throws `unavailable` if none arrives.
Response fetch(const Outgoing& request);

}  // namespace descry::http
