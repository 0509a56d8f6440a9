// Finds out who is asking. What they may read is the service's decision.
// Each call takes the settings in force, so a reload ends the sessions of users that it removes.
#pragma once

#include <optional>
#include <semaphore>
#include <string>
#include <string_view>

#include "auth/account.h"
#include "auth/secrets.h"
#include "auth/throttle.h"
#include "config/auth.h"
#include "http/message.h"
#include "service/identity.h"

namespace descry::auth {

bool is_from_trusted_proxy(const http::Request& request, const config::Auth& settings);
// The peer, or whom a trusted proxy says it speaks for.
std::string client_address(const http::Request& request, const config::Auth& settings);

// Thread-safe. Sessions live in memory: a restart signs everyone out.
class Authenticator {
 public:
  // By the first that holds of: a bearer token, a trusted proxy's header, a session, a Basic password.
  // With none, nobody. A password can throw as in check_password().
  service::Identity identify(const http::Request& request, const config::Auth& settings);

  // Throws Throttled, or `unavailable` if the directory is.
  std::optional<Account> check_password(const http::Request& request, const config::Auth& settings,
                                        std::string_view name, std::string_view password);

  void start_session(const http::Request& request, const config::Auth& settings, Account account,
                     http::Response& response);
  void end_session(const http::Request& request, http::Response& response);

 private:
  struct ThrottleKeys {
    std::string name;
    std::string address;
  };

  ThrottleKeys check_throttles(const http::Request& request, const config::Auth& settings,
                               std::string_view name) const;
  std::optional<Account> basic_account(const http::Request& request, const config::Auth& settings);

  ExpiringMap<Account> sessions_{100'000};        // By the digest of the cookie.
  ExpiringMap<Account> recent_passwords_{1'000};  // Spares an API client the slow hash on every request.
  Throttle by_name_{5};
  Throttle by_address_{30};
  // Bounds Argon2's memory, and the guesses that can pass the throttles side by side.
  std::counting_semaphore<> password_checks_{4};
  std::string recent_passwords_key_ = random_secret();
};

}  // namespace descry::auth
