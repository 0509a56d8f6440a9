#include "auth/authenticator.h"

#include <algorithm>
#include <memory>

#include "auth/cookies.h"
#include "auth/ldap.h"
#include "base/text.h"
#include "base/unicode.h"

namespace descry::auth {
namespace {

constexpr std::string_view session_cookie = "session";
constexpr auto password_memory = std::chrono::minutes(1);
constexpr auto longest_wait_for_a_check = std::chrono::seconds(10);

// What follows `scheme`, which is lower-case, in the Authorization header.
std::string_view credentials(const http::Request& request, std::string_view scheme) {
  const std::string_view header = request.header("authorization");
  const size_t space = header.find(' ');
  if (space == std::string_view::npos || fold_case(header.substr(0, space)) != scheme) return {};
  return trim(header.substr(space));
}

// Empty if it was sent twice: a proxy that appends its own has let the client's through.
std::string_view sole_header(const http::Request& request, std::string_view name) {
  const auto count = std::count_if(request.headers.begin(), request.headers.end(),
                                   [&](const auto& header) { return header.first == name; });
  return count == 1 ? request.header(name) : std::string_view();
}

const config::User* find_user(const config::Auth& settings, std::string_view name) {
  const auto found = std::find_if(settings.users.begin(), settings.users.end(),
                                  [&](const config::User& user) { return user.name == name; });
  return found == settings.users.end() ? nullptr : &*found;
}

service::Identity person(const config::Auth& settings, std::string name, std::vector<std::string> groups) {
  const auto& admins = settings.admin_users;
  const bool is_admin = std::find(admins.begin(), admins.end(), name) != admins.end() ||
                        std::find_first_of(groups.begin(), groups.end(), settings.admin_groups.begin(),
                                           settings.admin_groups.end()) != groups.end();
  return {.name = std::move(name), .groups = std::move(groups), .is_admin = is_admin};
}

std::optional<service::Identity> bearer_of_token(const http::Request& request, const config::Auth& settings) {
  const std::string_view presented = credentials(request, "bearer");
  if (presented.empty()) return std::nullopt;
  const std::string hash = hash_token(presented);
  for (const config::Token& token : settings.tokens) {
    // How long this comparison takes tells something of the hash, but nothing of the token.
    if (token.hash == hash) return service::Identity{token.name, token.groups, token.admin};
  }
  return std::nullopt;
}

std::optional<service::Identity> named_by_proxy(const http::Request& request, const config::Auth& settings) {
  if (settings.trusted_header.empty() || !is_from_trusted_proxy(request, settings)) return std::nullopt;
  const std::string_view name = sole_header(request, settings.trusted_header);
  if (name.empty()) return std::nullopt;
  std::vector<std::string> groups;
  for (const std::string_view group : split(sole_header(request, settings.trusted_groups_header), ',')) {
    groups.emplace_back(trim(group));
  }
  return person(settings, std::string(name), std::move(groups));
}

// Nothing if the settings no longer stand behind the account.
std::optional<service::Identity> holder_of(const std::optional<Account>& account,
                                           const config::Auth& settings) {
  if (!account) return std::nullopt;
  if (account->source == Account::Source::configuration) {
    const config::User* user = find_user(settings, account->name);
    if (user == nullptr || user->password_hash != account->voucher) return std::nullopt;
    return person(settings, user->name, user->groups);
  }
  const bool stands = account->source == Account::Source::ldap
                          ? settings.ldap && settings.ldap->url == account->voucher
                          : settings.openid && settings.openid->issuer == account->voucher;
  if (!stands) return std::nullopt;
  return person(settings, account->name, account->groups);
}

std::optional<Account> verify(const config::Auth& settings, std::string_view name,
                              std::string_view password) {
  const config::User* user = find_user(settings, name);
  if (!settings.users.empty()) {
    // An unknown name costs the same time as a known one.
    const bool matches =
        password_matches(password, (user != nullptr ? *user : settings.users[0]).password_hash);
    if (user != nullptr && matches) return Account{.name = user->name, .voucher = user->password_hash};
  }
  if (user != nullptr || !settings.ldap) return std::nullopt;
  auto account = check_with_ldap(*settings.ldap, name, password);
  // The directory's "ADA" must not become the configuration's "ada".
  if (account && find_user(settings, account->name) != nullptr) return std::nullopt;
  return account;
}

}  // namespace

bool is_from_trusted_proxy(const http::Request& request, const config::Auth& settings) {
  return std::any_of(settings.trusted_proxies.begin(), settings.trusted_proxies.end(),
                     [&](const config::Network& network) { return network.contains(request.peer); });
}

std::string client_address(const http::Request& request, const config::Auth& settings) {
  const std::string_view chain = sole_header(request, "x-forwarded-for");
  if (chain.empty() || !is_from_trusted_proxy(request, settings)) return request.peer;
  // Only the last entry is the proxy's own word.
  return std::string(trim(split(chain, ',').back()));
}

service::Identity Authenticator::identify(const http::Request& request, const config::Auth& settings) {
  if (auto identity = bearer_of_token(request, settings)) return *identity;
  if (auto identity = named_by_proxy(request, settings)) return *identity;
  if (!settings.has_sign_in_page()) return {};
  const std::string session = digest(read_cookie(request, session_cookie));
  if (auto identity = holder_of(sessions_.get(session, Clock::now()), settings)) return *identity;
  return holder_of(basic_account(request, settings), settings).value_or(service::Identity{});
}

std::optional<Account> Authenticator::basic_account(const http::Request& request,
                                                    const config::Auth& settings) {
  const std::string pair = from_base64(credentials(request, "basic"), Base64::padded).value_or("");
  const size_t colon = pair.find(':');
  if (colon == std::string::npos || !settings.takes_passwords()) return std::nullopt;
  const std::string key = hmac_sha256(recent_passwords_key_, pair);
  if (auto account = recent_passwords_.get(key, Clock::now())) {
    // Otherwise a guesser who has to wait could still tell the right password from the wrong ones.
    check_throttles(request, settings, pair.substr(0, colon));
    return account;
  }
  auto account = check_password(request, settings, pair.substr(0, colon), pair.substr(colon + 1));
  if (account) recent_passwords_.put(key, *account, Clock::now() + password_memory);
  return account;
}

Authenticator::ThrottleKeys Authenticator::check_throttles(const http::Request& request,
                                                           const config::Auth& settings,
                                                           std::string_view name) const {
  ThrottleKeys keys{digest(fold_case(trim(name))), client_address(request, settings)};
  by_name_.check(keys.name, Clock::now());
  by_address_.check(keys.address, Clock::now());
  return keys;
}

std::optional<Account> Authenticator::check_password(const http::Request& request,
                                                     const config::Auth& settings, std::string_view name,
                                                     std::string_view password) {
  if (!password_checks_.try_acquire_for(longest_wait_for_a_check)) throw Throttled(longest_wait_for_a_check);
  const auto release = [](std::counting_semaphore<>* checks) { checks->release(); };
  const std::unique_ptr<std::counting_semaphore<>, decltype(release)> turn(&password_checks_, release);

  const ThrottleKeys keys = check_throttles(request, settings, name);
  auto account = verify(settings, name, password);
  if (account) {
    by_name_.forgive(keys.name);
  } else {
    by_name_.fail(keys.name, Clock::now());
    by_address_.fail(keys.address, Clock::now());
  }
  return account;
}

void Authenticator::start_session(const http::Request& request, const config::Auth& settings, Account account,
                                  http::Response& response) {
  sessions_.erase(digest(read_cookie(request, session_cookie)));
  const std::string secret = random_secret();
  const std::chrono::hours lifetime(settings.session_hours);
  sessions_.put(digest(secret), std::move(account), Clock::now() + lifetime);
  set_cookie(response, request, session_cookie, secret, lifetime);
}

void Authenticator::end_session(const http::Request& request, http::Response& response) {
  sessions_.erase(digest(read_cookie(request, session_cookie)));
  set_cookie(response, request, session_cookie, "", std::chrono::seconds(0));
}

}  // namespace descry::auth
