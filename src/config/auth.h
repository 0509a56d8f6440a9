// [auth]: how users sign in.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/table.h"

namespace descry::config {

// A block of IP addresses. IPv4 ones are held as their IPv6 mappings.
struct Network {
  std::array<uint8_t, 16> address{};
  size_t prefix_bits = 128;

  // "10.0.0.0/8", "::1".
  static std::optional<Network> parse(std::string_view text);
  bool contains(std::string_view other_address) const;
};

struct User {
  std::string name;
  std::string password_hash;
  std::vector<std::string> groups;
};

struct Token {
  std::string name;  // The user that its bearer is, for the access rules.
  std::string hash;
  std::vector<std::string> groups;
  bool admin = false;
};

struct Ldap {
  std::string url;
  bool start_tls = true;  // Applies to ldap:// URLs.
  fs::path ca_file;
  std::string bind_dn;  // Empty: search anonymously.
  std::string bind_password;
  std::string base;
  std::string user_filter = "(uid={user})";
  std::string name_attribute = "uid";
  std::string group_filter = "(|(member={dn})(uniqueMember={dn})(memberUid={user}))";
};

struct OpenId {
  std::string issuer;
  std::string client_id;
  std::string client_secret;
  fs::path ca_file;
  std::string scopes = "openid email profile";
  std::string name_claim = "email";
  std::string groups_claim = "groups";
};

struct Auth {
  std::vector<User> users;
  std::vector<Token> tokens;
  std::optional<Ldap> ldap;
  std::optional<OpenId> openid;
  std::string trusted_header;  // Lower-case, as is the next.
  std::string trusted_groups_header;
  std::vector<Network> trusted_proxies;
  std::vector<std::string> admin_users;
  std::vector<std::string> admin_groups;
  int64_t session_hours = 12;

  bool takes_passwords() const { return !users.empty() || ldap; }
  bool has_sign_in_page() const { return takes_passwords() || openid; }
  bool has_sign_in() const { return has_sign_in_page() || !trusted_header.empty(); }
};

Auth read_auth(Table& table);

}  // namespace descry::config
