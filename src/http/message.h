// Requests and responses as plain values, so that handlers are testable without a socket.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace descry::http {

using Pairs = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string method = "GET";  // HEAD is handled as GET.
  std::string base;            // What every link starts with: "", "/source" or a proxy's prefix.
  std::string path;            // Decoded, after `base`; starts with a slash.
  Pairs parameters;            // Decoded, from the query string and a form body, in order.
  Pairs headers;               // Names are lower-case.
  std::string body;
  std::string origin;  // "http://host:port", as the client addressed us.
  std::string peer;    // The client's address.

  // The first value; empty if there is none.
  std::string_view parameter(std::string_view name) const;
  bool has_parameter(std::string_view name) const;
  std::vector<std::string> all_parameters(std::string_view name) const;
  std::string_view header(std::string_view name) const;
  // Percent-decoded.
  std::string cookie(std::string_view name) const;
};

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
  Pairs headers;
};

Response redirect(std::string location, int status = 302);
Response plain_text(std::string body, int status = 200);

// Percent-encoding of any bytes. A path keeps its slashes.
std::string encode_path(std::string_view path);
std::string encode_component(std::string_view text);
// "a=1&b=2".
std::string encode_parameters(const Pairs& parameters);
// Their inverses. They accept what browsers leave unescaped, and throw `invalid_input` for a stray "%".
std::string decode_path(std::string_view path);
Pairs decode_parameters(std::string_view query);

}  // namespace descry::http
