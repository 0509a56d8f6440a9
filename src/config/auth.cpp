#include "config/auth.h"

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

}  // namespace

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

Auth read_auth(Table& table) {
  Auth auth;
  table.tables("user", [&](Table& entry) { auth.users.push_back(read_user(entry, auth.users)); });
  table.tables("token", [&](Table& entry) { auth.tokens.push_back(read_token(entry)); });
  table.table("ldap", [&](Table& entry) { auth.ldap = read_ldap(entry); });
  table.table("openid", [&](Table& entry) { auth.openid = read_openid(entry); });
  read_proxy(table, auth);
  table.read("admin_users", auth.admin_users);
  table.read("admin_groups", auth.admin_groups);
  table.read("session_hours", auth.session_hours, 1, 24 * 366);
  return auth;
}

}  // namespace descry::config
