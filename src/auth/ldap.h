// Checks a password against an LDAP directory: finds the user's entry, then binds as it.
#pragma once

#include <optional>
#include <string_view>

#include "auth/account.h"
#include "config/auth.h"

namespace descry::auth {

// Nothing for a wrong name or password. Throws `unavailable` if the directory does not answer as it should.
std::optional<Account> check_with_ldap(const config::Ldap& settings, std::string_view name,
                                       std::string_view password);

}  // namespace descry::auth
