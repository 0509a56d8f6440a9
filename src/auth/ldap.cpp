#include "auth/ldap.h"

#include <ldap.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.h"
#include "base/on_demand.h"
#include "base/unicode.h"

namespace descry::auth {
namespace {

DESCRY_ON_DEMAND(LIBLDAP, ber_memfree);
DESCRY_ON_DEMAND(LIBLDAP, ldap_bv2escaped_filter_value);
DESCRY_ON_DEMAND(LIBLDAP, ldap_err2string);
DESCRY_ON_DEMAND(LIBLDAP, ldap_first_entry);
DESCRY_ON_DEMAND(LIBLDAP, ldap_get_dn);
DESCRY_ON_DEMAND(LIBLDAP, ldap_get_values_len);
DESCRY_ON_DEMAND(LIBLDAP, ldap_initialize);
DESCRY_ON_DEMAND(LIBLDAP, ldap_memfree);
DESCRY_ON_DEMAND(LIBLDAP, ldap_msgfree);
DESCRY_ON_DEMAND(LIBLDAP, ldap_next_entry);
DESCRY_ON_DEMAND(LIBLDAP, ldap_sasl_bind_s);
DESCRY_ON_DEMAND(LIBLDAP, ldap_search_ext_s);
DESCRY_ON_DEMAND(LIBLDAP, ldap_set_option);
DESCRY_ON_DEMAND(LIBLDAP, ldap_start_tls_s);
DESCRY_ON_DEMAND(LIBLDAP, ldap_unbind_ext_s);
DESCRY_ON_DEMAND(LIBLDAP, ldap_value_free_len);

constexpr int time_limit_seconds = 5;

struct Entry {
  std::string distinguished_name;
  std::vector<std::string> values;  // Of the one attribute asked for.
};

berval to_berval(std::string& text) { return {.bv_len = text.size(), .bv_val = text.data()}; }

std::string escape_for_filter(std::string text) {
  berval raw = to_berval(text);
  berval escaped{};
  if (ldap_bv2escaped_filter_value(&raw, &escaped) != 0) throw std::bad_alloc();
  text.assign(escaped.bv_val, escaped.bv_len);
  ber_memfree(escaped.bv_val);
  return text;
}

// In one pass, so that a name cannot bring in a placeholder of its own.
std::string fill_filter(std::string_view pattern, std::string_view user, std::string_view entry = {}) {
  std::string filter;
  while (!pattern.empty()) {
    if (pattern.starts_with("{user}") || pattern.starts_with("{dn}")) {
      filter += escape_for_filter(std::string(pattern.starts_with("{dn}") ? entry : user));
      pattern.remove_prefix(pattern.find('}') + 1);
    } else {
      filter += pattern.front();
      pattern.remove_prefix(1);
    }
  }
  return filter;
}

class Directory {
 public:
  explicit Directory(const config::Ldap& settings) : settings_(settings) {
    LDAP* connection = nullptr;
    require(ldap_initialize(&connection, settings.url.c_str()), "use the address of");
    connection_.reset(connection);
    const timeval time_limit{.tv_sec = time_limit_seconds};
    set_number(LDAP_OPT_PROTOCOL_VERSION, LDAP_VERSION3);
    set(LDAP_OPT_NETWORK_TIMEOUT, &time_limit);
    set(LDAP_OPT_TIMEOUT, &time_limit);
    set(LDAP_OPT_REFERRALS, LDAP_OPT_OFF);
    set_number(LDAP_OPT_X_TLS_REQUIRE_CERT, LDAP_OPT_X_TLS_DEMAND);
    if (!settings.ca_file.empty()) {
      set(LDAP_OPT_X_TLS_CACERTFILE, settings.ca_file.c_str());
      set_number(LDAP_OPT_X_TLS_NEWCTX, 0);
    }
    if (settings.start_tls && settings.url.starts_with("ldap://")) {
      require(ldap_start_tls_s(connection, nullptr, nullptr), "start TLS with");
    }
  }

  int bind(const std::string& distinguished_name, std::string password) {
    berval credentials = to_berval(password);
    return ldap_sasl_bind_s(connection_.get(), distinguished_name.c_str(), LDAP_SASL_SIMPLE, &credentials,
                            nullptr, nullptr, nullptr);
  }

  void bind_as_service() {
    if (!settings_.bind_dn.empty()) require(bind(settings_.bind_dn, settings_.bind_password), "bind to");
  }

  std::vector<Entry> search(const std::string& filter, std::string attribute) {
    std::array<char*, 2> attributes = {attribute.data(), nullptr};
    LDAPMessage* answer = nullptr;
    const int status =
        ldap_search_ext_s(connection_.get(), settings_.base.c_str(), LDAP_SCOPE_SUBTREE, filter.c_str(),
                          attributes.data(), 0, nullptr, nullptr, nullptr, LDAP_NO_LIMIT, &answer);
    const std::unique_ptr<LDAPMessage, decltype(ldap_msgfree)> owner(answer, ldap_msgfree);
    require(status, "search");
    std::vector<Entry> entries;
    for (LDAPMessage* message = ldap_first_entry(connection_.get(), answer); message != nullptr;
         message = ldap_next_entry(connection_.get(), message)) {
      entries.push_back(read_entry(message, attribute));
    }
    return entries;
  }

  static void require(int status, const std::string& action) {
    if (status == LDAP_SUCCESS) return;
    throw Error(ErrorKind::unavailable, "cannot " + action +
                                            " the LDAP directory: " + ldap_err2string(status) +
                                            "; check [auth.ldap] in the configuration");
  }

 private:
  struct Unbind {
    void operator()(LDAP* connection) const { ldap_unbind_ext_s(connection, nullptr, nullptr); }
  };

  void set(int option, const void* value) {
    require(ldap_set_option(connection_.get(), option, value), "set up");
  }
  void set_number(int option, int value) { set(option, &value); }

  Entry read_entry(LDAPMessage* message, const std::string& attribute) {
    const std::unique_ptr<char, decltype(ldap_memfree)> name(ldap_get_dn(connection_.get(), message),
                                                             ldap_memfree);
    const std::unique_ptr<berval*, decltype(ldap_value_free_len)> values(
        ldap_get_values_len(connection_.get(), message, attribute.c_str()), ldap_value_free_len);
    Entry entry{.distinguished_name = name ? name.get() : ""};
    for (berval** value = values.get(); value != nullptr && *value != nullptr; ++value) {
      entry.values.emplace_back((*value)->bv_val, (*value)->bv_len);
    }
    return entry;
  }

  const config::Ldap& settings_;
  std::unique_ptr<LDAP, Unbind> connection_;
};

// The directory ignores case and spacing, but the access rules do not: the name is the entry's own spelling.
std::string spelling_in(const Entry& entry, std::string_view typed) {
  const auto same = std::find_if(entry.values.begin(), entry.values.end(), [&](const std::string& value) {
    return fold_case(value) == fold_case(typed);
  });
  return same != entry.values.end() ? *same : entry.values.front();
}

}  // namespace

std::optional<Account> check_with_ldap(const config::Ldap& settings, std::string_view name,
                                       std::string_view password) {
  // A bind without a password is an anonymous one, which succeeds.
  if (name.empty() || password.empty()) return std::nullopt;
  Directory directory(settings);
  directory.bind_as_service();
  const auto users = directory.search(fill_filter(settings.user_filter, name), settings.name_attribute);
  if (users.size() != 1 || users[0].values.empty() || users[0].distinguished_name.empty())
    return std::nullopt;
  const Entry& user = users[0];

  const int status = directory.bind(user.distinguished_name, std::string(password));
  if (status == LDAP_INVALID_CREDENTIALS || status == LDAP_INAPPROPRIATE_AUTH) return std::nullopt;
  Directory::require(status, "bind to");

  Account account{.source = Account::Source::ldap, .name = spelling_in(user, name), .voucher = settings.url};
  if (settings.group_filter.empty()) return account;
  directory.bind_as_service();
  for (const Entry& group :
       directory.search(fill_filter(settings.group_filter, account.name, user.distinguished_name), "cn")) {
    account.groups.insert(account.groups.end(), group.values.begin(), group.values.end());
  }
  return account;
}

}  // namespace descry::auth
