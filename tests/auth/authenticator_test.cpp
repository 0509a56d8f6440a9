#include "auth/authenticator.h"

#include <gmock/gmock.h>

#include "config/config.h"

namespace descry::auth {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// Of "correct horse", at the lowest cost.
constexpr std::string_view cheap_hash =
    "$argon2id$v=19$m=8,t=1,p=1$5W3SUexooWaVNgRmarS/UA$AQaEv1YqIi9zXtWYdQj11sOtV7/n0kgTehcVYssuWHc";

config::Auth settings_of(const std::string& toml) { return config::parse(toml, "test.toml").server.auth; }

config::Auth with_ada() {
  return settings_of(
      "[auth]\nadmin_groups = ['ops']\n[[auth.user]]\nname = 'ada'\ngroups = ['ops']\npassword_hash = '" +
      std::string(cheap_hash) + "'");
}

http::Request with_header(const std::string& name, const std::string& value, const char* peer = "127.0.0.1") {
  return {.headers = {{name, value}}, .peer = peer};
}

http::Request basic(const std::string& pair) {
  return with_header("authorization", "Basic " + to_base64(pair, Base64::padded));
}

TEST(Secrets, MatchPublishedVectors) {
  EXPECT_EQ(hash_token("abc"), "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  // RFC 4231, case 2; RFC 7636, appendix B.
  EXPECT_EQ(hmac_sha256("Jefe", "what do ya want for nothing?"),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  EXPECT_EQ(digest("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
            "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
}

TEST(Secrets, APasswordMatchesOnlyItsOwnHash) {
  const std::string hash = hash_password("pässword");
  EXPECT_THAT(hash, testing::StartsWith("$argon2id$"));
  EXPECT_TRUE(password_matches("pässword", hash));
  EXPECT_FALSE(password_matches("password", hash));
  EXPECT_FALSE(password_matches("", "$argon2id$"));
}

TEST(Authenticator, ATokenNamesItsUser) {
  const auto settings =
      settings_of("[[auth.token]]\nname = 'ci'\nadmin = true\nhash = '" + hash_token("t0k") + "'");
  Authenticator authenticator;
  const service::Identity identity =
      authenticator.identify(with_header("authorization", "bearer t0k"), settings);
  EXPECT_EQ(identity.name, "ci");
  EXPECT_TRUE(identity.is_admin);
  EXPECT_FALSE(identity.is_owner);
  for (const std::string& wrong :
       {std::string("Bearer t0"), std::string("Bearer "), "Bearer " + hash_token("t0k")}) {
    EXPECT_FALSE(authenticator.identify(with_header("authorization", wrong), settings).signed_in()) << wrong;
  }
}

TEST(Authenticator, BelievesAHeaderOnlyFromATrustedProxy) {
  const auto settings = settings_of(
      "[auth]\ntrusted_header = 'X-User'\ntrusted_groups_header = 'X-Groups'\n"
      "trusted_proxies = ['10.1.0.0/17', '::1']");
  Authenticator authenticator;
  for (const char* peer : {"10.1.127.255", "::1"}) {
    EXPECT_EQ(authenticator.identify(with_header("x-user", "ada", peer), settings).name, "ada") << peer;
  }
  for (const char* peer : {"10.1.128.0", "127.0.0.1", "::2", ""}) {
    EXPECT_FALSE(authenticator.identify(with_header("x-user", "ada", peer), settings).signed_in()) << peer;
  }
  http::Request request = with_header("x-user", "ada", "::1");
  request.headers.emplace_back("x-groups", "a, b");
  EXPECT_THAT(authenticator.identify(request, settings).groups, testing::ElementsAre("a", "b"));
  request.headers.emplace_back("x-user", "bob");
  EXPECT_FALSE(authenticator.identify(request, settings).signed_in());

  EXPECT_EQ(client_address(with_header("x-forwarded-for", "10.9.9.9, 10.2.2.2", "::1"), settings),
            "10.2.2.2");
  EXPECT_EQ(client_address(with_header("x-forwarded-for", "10.2.2.2", "::2"), settings), "::2");
}

TEST(Authenticator, ASessionLastsUntilSignOutOrANewPassword) {
  config::Auth settings = with_ada();
  Authenticator authenticator;
  http::Response response;
  const http::Request secure{.origin = "https://code.test"};
  authenticator.start_session(secure, settings,
                              *authenticator.check_password({}, settings, "ada", "correct horse"), response);
  const std::string cookie = response.headers.at(0).second;
  EXPECT_THAT(cookie, testing::MatchesRegex("__Host-.*; Path=/; .*HttpOnly; SameSite=Lax; Secure"));
  const http::Request request{.headers = {{"cookie", cookie.substr(0, cookie.find(';'))}},
                              .origin = secure.origin};
  EXPECT_TRUE(authenticator.identify(request, settings).is_admin);

  config::Auth changed = settings;
  changed.users[0].password_hash += "x";
  EXPECT_FALSE(authenticator.identify(request, changed).signed_in());
  authenticator.end_session(request, response);
  EXPECT_FALSE(authenticator.identify(request, settings).signed_in());
}

TEST(Authenticator, AnUnknownNameCannotUseAnothersPassword) {
  Authenticator authenticator;
  EXPECT_EQ(authenticator.identify(basic("ada:correct horse"), with_ada()).name, "ada");
  EXPECT_FALSE(authenticator.identify(basic("bob:correct horse"), with_ada()).signed_in());
}

TEST(Authenticator, GuessingIsStoppedEvenForTheRightPassword) {
  const config::Auth settings = with_ada();
  Authenticator authenticator;
  ASSERT_TRUE(authenticator.identify(basic("ada:correct horse"), settings).signed_in());
  const auto guess = [&] {
    for (int number = 0; number < 5; ++number) authenticator.identify(basic("ada:wrong"), settings);
    authenticator.identify(basic("ada:correct horse"), settings);
  };
  EXPECT_THROW(guess(), Throttled);
}

TEST(Throttle, DoublesTheWaitAndThenForgets) {
  Throttle throttle(2);
  const Clock::time_point now = Clock::now();
  throttle.fail("key", now);
  EXPECT_NO_THROW(throttle.check("key", now));
  for (const auto wait : {1s, 2s, 4s}) {
    throttle.fail("key", now);
    EXPECT_THROW(throttle.check("key", now + wait - 1ms), Throttled);
    EXPECT_NO_THROW(throttle.check("key", now + wait));
  }
  EXPECT_NO_THROW(throttle.check("other", now));
  throttle.fail("key", now + 4min);
  EXPECT_NO_THROW(throttle.check("key", now + 4min));
}

TEST(ExpiringMap, MakesRoomByDroppingWhatEndsFirst) {
  ExpiringMap<int> map(2);
  const Clock::time_point now = Clock::now();
  map.put("late", 1, now + 3s);
  map.put("early", 2, now + 1s);
  map.put("new", 3, now + 2s);
  EXPECT_EQ(map.get("early", now), std::nullopt);
  EXPECT_EQ(map.get("late", now), 1);
  EXPECT_EQ(map.get("new", now + 2s), std::nullopt);
}

TEST(Settings, RefuseWhatWouldBeUnsafe) {
  for (const auto& [toml, problem] :
       http::Pairs{{"[auth]\ntrusted_header = 'X-User'", "needs trusted_proxies"},
                   {"[auth]\ntrusted_proxies = ['10.0.0.0/33']", "no IP address"},
                   {"[[auth.user]]\nname = 'a'\npassword_hash = 'plain'", "Argon2"},
                   {"[[auth.token]]\nname = 'a'\nhash = 'plain'", "sha256:"},
                   {"[auth.openid]\nissuer = 'http://id.test'\nclient_id = 'a'", "https://"},
                   {"[server]\ntls_key = 'key.pem'", "needs both"},
                   {"[server]\nlisten = 'host:99999'", "HOST:PORT"}}) {
    EXPECT_THAT([&] { settings_of(toml); }, testing::ThrowsMessage<Error>(HasSubstr(problem)));
  }
}

}  // namespace
}  // namespace descry::auth
