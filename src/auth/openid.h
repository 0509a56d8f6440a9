// OpenID Connect's authorization code flow, with PKCE. Nothing is kept between its two steps: the state, the
// nonce and the verifier all derive from one secret, which the browser holds in a cookie.
#pragma once

#include <string>
#include <string_view>

#include "auth/account.h"
#include "config/auth.h"
#include "http/message.h"

namespace descry::auth {

struct OpenIdAttempt {
  std::string secret;
  std::string callback_url;
};

// Where to send the browser. Both functions throw `unavailable` if the provider does not answer as it should.
std::string authorization_url(const config::OpenId& settings, const OpenIdAttempt& attempt);
// Throws `invalid_input` unless `callback` answers this attempt with a good code.
Account finish_openid(const config::OpenId& settings, const OpenIdAttempt& attempt,
                      const http::Request& callback);

}  // namespace descry::auth
