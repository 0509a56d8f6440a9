#include "config/server.h"

#include <arpa/inet.h>

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace descry::config {
namespace {

constexpr size_t mapped_ipv4_bits = 96;

std::string read_user_name(Table& table) {
  std::string name = table.require("name");
  if (name.empty() || name == "*") table.refuse("name", "must not be empty or \"*\"");
  return name;
}

User read_user(Table& table, const std::vector<User>& earlier) {
  User user{.name = read_user_name(table), .password_hash = table.require("password_hash")};
  if (std::any_of(earlier.begin(), earlier.end(), [&](const User& other) { return other.name == user.name; }))
    table.refuse("name", "is taken by an earlier entry");
  if (!user.password_hash.starts_with("$argon2")) {
    table.refuse("password_hash", "must be an Argon2 hash; `descry hash-secret password` makes one");
  }
  table.read("groups", user.groups);
  return user;
}

Token read_token(Table& table) {
  Token token{.name = read_user_name(table), .hash = table.require("hash")};
  constexpr std::string_view scheme = "sha256:";
  if (!token.hash.starts_with(scheme) || token.hash.size() != scheme.size() + 64 ||
      token.hash.find_first_not_of("0123456789abcdef", scheme.size()) != std::string::npos) {
    table.refuse("hash",
                 "must be \"sha256:\" and 64 hexadecimal digits; `descry hash-secret token` makes one");
  }
  table.read("groups", token.groups);
  table.read("admin", token.admin);
  return token;
}

Ldap read_ldap(Table& table) {
  Ldap ldap{.url = table.require("url"), .base = table.require("base")};
  if (!ldap.url.starts_with("ldap://") && !ldap.url.starts_with("ldaps://")) {
    table.refuse("url", "must start with ldap:// or ldaps://");
  }
  table.read("start_tls", ldap.start_tls);
  table.read("ca_file", ldap.ca_file);
  table.read("bind_dn", ldap.bind_dn);
  table.read("bind_password", ldap.bind_password);
  if (table.read("user_filter", ldap.user_filter) && ldap.user_filter.find("{user}") == std::string::npos) {
    table.refuse("user_filter", "must hold {user}, which stands for the name typed");
  }
  table.read("name_attribute", ldap.name_attribute);
  table.read("group_filter", ldap.group_filter);
  return ldap;
}

OpenId read_openid(Table& table) {
  OpenId openid{.issuer = table.require("issuer"), .client_id = table.require("client_id")};
  if (!openid.issuer.starts_with("https://") && !openid.issuer.starts_with("http://127.0.0.1:") &&
      !openid.issuer.starts_with("http://localhost:")) {
    table.refuse("issuer", "must start with https://, unless it is on this machine");
  }
  table.read("client_secret", openid.client_secret);
  table.read("ca_file", openid.ca_file);
  table.read("scopes", openid.scopes);
  table.read("name_claim", openid.name_claim);
  table.read("groups_claim", openid.groups_claim);
  return openid;
}

void read_proxy(Table& table, Auth& auth) {
  if (table.read("trusted_header", auth.trusted_header)) auth.trusted_header = fold_case(auth.trusted_header);
  if (table.read("trusted_groups_header", auth.trusted_groups_header)) {
    auth.trusted_groups_header = fold_case(auth.trusted_groups_header);
  }
  std::vector<std::string> proxies;
  table.read("trusted_proxies", proxies);
  for (const std::string& proxy : proxies) {
    const auto network = Network::parse(proxy);
    if (!network) table.refuse("trusted_proxies", "holds \"" + proxy + "\", which is no IP address or block");
    auth.trusted_proxies.push_back(*network);
  }
  if (!auth.trusted_header.empty() && proxies.empty()) {
    table.refuse("trusted_header", "needs trusted_proxies: the addresses that may send it");
  }
}

void read_auth(Table& table, Auth& auth) {
  table.tables("user", [&](Table& entry) { auth.users.push_back(read_user(entry, auth.users)); });
  table.tables("token", [&](Table& entry) { auth.tokens.push_back(read_token(entry)); });
  table.table("ldap", [&](Table& entry) { auth.ldap = read_ldap(entry); });
  table.table("openid", [&](Table& entry) { auth.openid = read_openid(entry); });
  read_proxy(table, auth);
  table.read("admin_users", auth.admin_users);
  table.read("admin_groups", auth.admin_groups);
  table.read("session_hours", auth.session_hours, 1, 24 * 366);
}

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

std::optional<Network> Network::parse(std::string_view text) {
  const size_t slash = text.find('/');
  const bool is_ipv4 = text.find(':') == std::string_view::npos;
  const std::string address = (is_ipv4 ? "::ffff:" : "") + std::string(text.substr(0, slash));
  Network network;
  if (is_ipv4 && text.find('.') == std::string_view::npos) return std::nullopt;
  if (inet_pton(AF_INET6, address.c_str(), network.address.data()) != 1) return std::nullopt;
  if (slash == std::string_view::npos) return network;
  const auto bits = parse_integer(text.substr(slash + 1));
  if (!bits || *bits < 0 || *bits > (is_ipv4 ? 32 : 128)) return std::nullopt;
  network.prefix_bits = *bits + (is_ipv4 ? mapped_ipv4_bits : 0);
  return network;
}

bool Network::contains(std::string_view other_address) const {
  const auto other = parse(other_address);
  if (!other) return false;
  for (size_t bit = 0; bit < prefix_bits; ++bit) {
    if (((address[bit / 8] ^ other->address[bit / 8]) & (0x80 >> (bit % 8))) != 0) return false;
  }
  return true;
}

Server read_server(Table& top) {
  Server server;
  top.table("server", [&](Table& table) { read_settings(table, server); });
  top.table("auth", [&](Table& table) { read_auth(table, server.auth); });
  return server;
}

}  // namespace descry::config
