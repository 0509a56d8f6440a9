#include "auth/openid.h"

#include <algorithm>
#include <jwt/jwt.hpp>

#include "auth/public_key.h"
#include "auth/secrets.h"
#include "base/error.h"
#include "http/client.h"

namespace descry::auth {
namespace {

using Json = nlohmann::json;

constexpr uint32_t clock_leeway_seconds = 60;

[[noreturn]] void refuse(const std::string& reason) {
  throw Error(ErrorKind::invalid_input, "signing in failed: " + reason);
}

[[noreturn]] void blame_provider(const std::string& problem) {
  throw Error(ErrorKind::unavailable,
              "the OpenID provider " + problem + "; check [auth.openid] in the configuration");
}

std::string state_of(const OpenIdAttempt& attempt) { return digest("state " + attempt.secret); }
std::string nonce_of(const OpenIdAttempt& attempt) { return digest("nonce " + attempt.secret); }

std::string text_at(const Json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

// A claim that is one string or an array of them.
std::vector<std::string> texts_at(const Json& object, const std::string& key) {
  std::vector<std::string> texts;
  for (const Json& item : object.value(key, Json())) {
    if (item.is_string()) texts.push_back(item.get<std::string>());
  }
  return texts;
}

class Provider {
 public:
  explicit Provider(const config::OpenId& settings) : settings_(settings) {
    std::string issuer = settings.issuer;
    if (issuer.ends_with('/')) issuer.pop_back();
    description_ = ask({.url = issuer + "/.well-known/openid-configuration"});
    if (text_at(description_, "issuer") != settings.issuer) {
      blame_provider("calls itself \"" + text_at(description_, "issuer") + "\"");
    }
  }

  std::string endpoint(const std::string& name) const {
    const std::string url = text_at(description_, name);
    if (!url.starts_with(settings_.issuer.starts_with("https:") ? "https://" : "http")) {
      blame_provider("names no secure " + name);
    }
    return url;
  }

  Json redeem(std::string_view code, const OpenIdAttempt& attempt) const {
    http::Outgoing request{.method = "POST", .url = endpoint("token_endpoint")};
    http::Pairs form = {{"grant_type", "authorization_code"},
                        {"code", std::string(code)},
                        {"redirect_uri", attempt.callback_url},
                        {"code_verifier", attempt.secret}};
    if (settings_.client_secret.empty()) {
      form.emplace_back("client_id", settings_.client_id);
    } else {
      const std::string credentials =
          http::encode_component(settings_.client_id) + ":" + http::encode_component(settings_.client_secret);
      request.headers = {{"Authorization", "Basic " + to_base64(credentials, Base64::padded)}};
    }
    request.body = http::encode_parameters(form);
    return ask(std::move(request));
  }

  // The claims of an ID token that one of the provider's keys has signed and that has not expired.
  Json verify(const std::string& token) const {
    std::string problem = "the provider has no RSA key";
    for (const Json& key : ask({.url = endpoint("jwks_uri")}).value("keys", Json())) {
      if (text_at(key, "kty") != "RSA") continue;
      const std::string pem = rsa_key_as_pem(text_at(key, "n"), text_at(key, "e"));
      try {
        return jwt::decode(token, jwt::params::algorithms({"RS256"}), jwt::params::secret(pem),
                           jwt::params::verify(true), jwt::params::leeway(clock_leeway_seconds))
            .payload()
            .create_json_obj();
      } catch (const std::exception& error) {
        problem = error.what();
      }
    }
    refuse("the ID token is not valid: " + problem);
  }

  // Many providers keep names and groups out of the ID token.
  void add_user_information(Json& claims, const std::string& access_token) const {
    if (claims.contains(settings_.name_claim) && claims.contains(settings_.groups_claim)) return;
    if (!description_.contains("userinfo_endpoint") || access_token.empty()) return;
    const Json information =
        ask({.url = endpoint("userinfo_endpoint"), .headers = {{"Authorization", "Bearer " + access_token}}});
    if (text_at(information, "sub") != text_at(claims, "sub")) blame_provider("described another user");
    claims.insert(information.begin(), information.end());
  }

 private:
  Json ask(http::Outgoing request) const {
    request.ca_file = settings_.ca_file;
    request.headers.emplace_back("Accept", "application/json");
    request.max_response_bytes = size_t{1} << 20;
    const http::Response response = http::fetch(request);
    Json answer = Json::parse(response.body, nullptr, false);
    if (text_at(answer, "error") == "invalid_grant") refuse("the code has expired or was used; try again");
    if (response.status != 200 || !answer.is_object()) {
      blame_provider("answered " + std::to_string(response.status) + " " + text_at(answer, "error") + " at " +
                     request.url);
    }
    return answer;
  }

  const config::OpenId& settings_;
  Json description_;
};

void check_claims(const Json& claims, const config::OpenId& settings, const OpenIdAttempt& attempt) {
  if (text_at(claims, "iss") != settings.issuer) refuse("the ID token is from another issuer");
  const auto audience = texts_at(claims, "aud");
  if (std::find(audience.begin(), audience.end(), settings.client_id) == audience.end() ||
      (claims.contains("azp") && text_at(claims, "azp") != settings.client_id)) {
    refuse("the ID token is for another client");
  }
  if (!claims.contains("exp") || text_at(claims, "sub").empty()) refuse("the ID token is incomplete");
  if (text_at(claims, "nonce") != nonce_of(attempt)) refuse("the ID token is for another attempt");
}

}  // namespace

std::string authorization_url(const config::OpenId& settings, const OpenIdAttempt& attempt) {
  const std::string url = Provider(settings).endpoint("authorization_endpoint");
  return url + (url.find('?') == std::string::npos ? '?' : '&') +
         http::encode_parameters({{"response_type", "code"},
                                  {"client_id", settings.client_id},
                                  {"redirect_uri", attempt.callback_url},
                                  {"scope", settings.scopes},
                                  {"state", state_of(attempt)},
                                  {"nonce", nonce_of(attempt)},
                                  {"code_challenge", digest(attempt.secret)},
                                  {"code_challenge_method", "S256"}});
}

Account finish_openid(const config::OpenId& settings, const OpenIdAttempt& attempt,
                      const http::Request& callback) {
  if (attempt.secret.empty() || !secrets_equal(callback.parameter("state"), state_of(attempt))) {
    refuse("it was not started in this browser, or took too long; try again");
  }
  if (callback.has_parameter("error"))
    refuse("the provider said " + std::string(callback.parameter("error")));

  const Provider provider(settings);
  const Json tokens = provider.redeem(callback.parameter("code"), attempt);
  Json claims = provider.verify(text_at(tokens, "id_token"));
  check_claims(claims, settings, attempt);
  provider.add_user_information(claims, text_at(tokens, "access_token"));

  const std::string name = text_at(claims, settings.name_claim);
  if (name.empty()) blame_provider("sent no \"" + settings.name_claim + "\" claim");
  // Anyone can type another's address into their own profile.
  const Json verified = claims.value("email_verified", Json());
  if (settings.name_claim == "email" && (verified == false || verified == "false")) {
    refuse("the provider has not verified the address " + name);
  }
  return {.source = Account::Source::openid,
          .name = name,
          .groups = texts_at(claims, settings.groups_claim),
          .voucher = settings.issuer};
}

}  // namespace descry::auth
