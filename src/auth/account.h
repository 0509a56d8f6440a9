#pragma once

#include <string>
#include <vector>

namespace descry::auth {

// A user who has proved who they are.
struct Account {
  enum class Source { configuration, ldap, openid };

  Source source = Source::configuration;
  std::string name;
  std::vector<std::string> groups;
  // What vouched for them: a password's hash, a directory's URL or an issuer. If that changes, they are out.
  std::string voucher;
};

}  // namespace descry::auth
