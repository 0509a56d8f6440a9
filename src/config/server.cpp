#include "config/server.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace descry::config {
namespace {

void read_addresses(Table& table, Server& server) {
  if (std::string listen; table.read("listen", listen)) {
    const auto address = ListenAddress::parse(listen);
    if (!address) table.refuse("listen", "must be HOST:PORT, such as 127.0.0.1:8080");
    server.listen = *address;
  }
  if (std::string url; table.read("url", url)) {
    while (url.ends_with('/')) url.pop_back();
    if ((!url.starts_with("http://") && !url.starts_with("https://")) ||
        url.find_first_of("?#%@ \"<>;") != std::string::npos) {
      table.refuse("url", "must be a plain address, such as https://example.com/code");
    }
    const size_t path = std::min(url.find('/', url.find("//") + 2), url.size());
    server.origin = fold_case(url.substr(0, path));
    server.prefix = url.substr(path);
  }
  table.read("hosts", server.hosts);
  table.read("cors_origins", server.cors_origins);
}

void read_settings(Table& table, Server& server) {
  read_addresses(table, server);
  table.read("allow_anonymous", server.allow_anonymous);
  const bool has_certificate = table.read("tls_certificate", server.tls_certificate);
  if (has_certificate != table.read("tls_key", server.tls_key)) {
    table.refuse(has_certificate ? "tls_certificate" : "tls_key", "needs both tls_certificate and tls_key");
  }
  table.read("webhook_secret", server.webhook_secret);
  table.read("max_connections", server.max_connections, 1, 20'000);
  table.read("max_request_bytes", server.max_request_bytes, 1024, 64 << 20);
  table.read("client_timeout_seconds", server.client_timeout_seconds, 1, 3600);
  table.read("search_timeout_seconds", server.search_timeout_seconds, 1, 3600);
  if (table.read("log_format", server.log_format) && server.log_format != "text" &&
      server.log_format != "json") {
    table.refuse("log_format", R"(must be "text" or "json")");
  }
  table.read("access_log", server.access_log);
}

}  // namespace

std::optional<ListenAddress> ListenAddress::parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  const auto port = parse_integer(colon == std::string_view::npos ? text : text.substr(colon + 1));
  if (!port || *port < 0 || *port > UINT16_MAX) return std::nullopt;
  ListenAddress address{.port = static_cast<uint16_t>(*port)};
  if (colon == std::string_view::npos || colon == 0) return address;
  const std::string_view host = text.substr(0, colon);
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (!is_bracketed && host.find(':') != std::string_view::npos) return std::nullopt;
  address.host = is_bracketed ? host.substr(1, host.size() - 2) : host;
  return address;
}

Server read_server(Table& top) {
  Server server;
  top.table("server", [&](Table& table) { read_settings(table, server); });
  top.table("auth", [&](Table& table) { server.auth = read_auth(table); });
  return server;
}

}  // namespace descry::config
