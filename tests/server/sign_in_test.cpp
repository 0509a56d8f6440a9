// Signing in, against a real directory, proxy and OpenID provider on loopback ports.
#include <fmt/core.h>

#include "auth/secrets.h"
#include "server/daemon.h"
#include "test_site.h"

namespace descry::server {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view rules = R"(
[[access]]
projects = ["open"]
users = ["*"]
[[access]]
projects = ["closed"]
users = ["user1"]
groups = ["staff"]
)";
constexpr std::string_view both_projects = R"(["closed","open"])";
constexpr std::string_view open_project = R"(["open"])";

// Keeps cookies and follows redirects.
class Browser {
 public:
  explicit Browser(const TestSite& site) : site_(site.url()) {}

  http::Response step(const std::string& url, const std::string& form = "", http::Pairs headers = {}) {
    std::string jar;
    for (const auto& [name, cookie] : cookies_) jar.append(cookie).append("; ");
    headers.insert(headers.end(), {{"Accept", "text/html"}, {"Cookie", jar}});
    http::Response response = http::fetch({.method = form.empty() ? "GET" : "POST",
                                           .url = url.starts_with('/') ? site_ + url : url,
                                           .headers = headers,
                                           .body = form});
    for (const auto& [name, value] : response.headers) {
      if (name == "set-cookie") cookies_[value.substr(0, value.find('='))] = value.substr(0, value.find(';'));
    }
    return response;
  }

  // Stops short of an address that holds `stop`, and returns that.
  std::string follow(std::string url, const std::string& stop, const http::Pairs& headers = {}) {
    while (!url.empty() && url.find(stop) == std::string::npos)
      url = header_of(step(url, "", headers), "location");
    return url;
  }

  http::Response sign_in(const std::string& name, const std::string& password, const std::string& next = "") {
    return step("/login", http::encode_parameters({{"name", name}, {"password", password}, {"next", next}}));
  }

  std::string projects() { return step("/api/v1/projects").body; }

 private:
  std::string site_;
  std::map<std::string, std::string> cookies_;
};

bool answers(const std::string& url) {
  try {
    return http::fetch({.url = url}).status != 0;
  } catch (const Error&) {
    return false;
  }
}

TEST(SignIn, WithAPasswordFromTheConfiguration) {
  const std::string hash =
      run_command({{descry_program(), "hash-secret", "password"}}, "open sesame\n").output;
  const TestSite site("[[auth.user]]\nname = 'user1'\n" + hash + std::string(rules));
  Browser browser(site);
  EXPECT_EQ(header_of(browser.step("/source/search?q=a+b"), "location"),
            "/source/login?next=%2Fsource%2Fsearch%3Fq%3Da%2520b");
  EXPECT_THAT(browser.step("/login?next=/%22%3E%3Cscript%3E").body, Not(HasSubstr("\"><script>")));
  EXPECT_EQ(site.get("/raw/open/shapes.c").status, 401);
  EXPECT_EQ(
      browser.step("/login", "name=user1&password=open+sesame", {{"Origin", "https://evil.test"}}).status,
      403);

  EXPECT_EQ(header_of(browser.sign_in("user1", "open sesame", "/xref/open/"), "location"), "/xref/open/");
  EXPECT_EQ(browser.projects(), both_projects);
  for (const char* elsewhere : {"//evil.test", "/\\evil.test"}) {
    EXPECT_EQ(header_of(browser.sign_in("user1", "open sesame", elsewhere), "location"), "/");
  }
  EXPECT_EQ(browser.step("/logout", "x", {{"Sec-Fetch-Site", "same-site"}}).status, 403);
  Browser copy = browser;
  browser.step("/logout", "x");
  EXPECT_EQ(copy.step("/api/v1/projects").status, 401);

  http::Response guess;
  for (int count = 0; count < 9 && guess.status != 429; ++count) guess = browser.sign_in("user1", "guess");
  EXPECT_NE(header_of(guess, "retry-after"), "");
  EXPECT_THAT(read_file(site.files().path() / "access.log"), Not(HasSubstr("sesame")));
}

TEST(SignIn, WithLdap) {
  const test::TemporaryDirectory directory;
  make_certificate(directory.path());
  directory.write("slapd.conf", R"(include /etc/ldap/schema/core.schema
modulepath /usr/lib/ldap
TLSCertificateFile certificate.pem
TLSCertificateKeyFile key.pem
security tls=1
allow bind_anon_dn
database ldif
suffix o=test
directory .
rootdn cn=service,o=test
rootpw service-password
access to * by anonymous auth
)");
  directory.write("entries.ldif",
                  fmt::format(R"(dn: o=test
objectClass: organization

dn: uid=user2,o=test
{0}

dn: uid=user3,o=test
{0}

dn: cn=staff,o=test
objectClass: groupOfNames
member: uid=user2,o=test
)",
                              "objectClass: person\nobjectClass: uidObject\ncn: a\nsn: a\nuserPassword: pw"));
  run({{"/usr/sbin/slapadd", "-f", "slapd.conf", "-l", "entries.ldif"}, directory.path()});
  const std::string url = fmt::format("ldap://127.0.0.1:{}", free_port());
  std::optional<Subprocess> slapd(
      Command{{"/usr/sbin/slapd", "-d", "0", "-f", "slapd.conf", "-h", url}, directory.path()});

  const std::string settings = fmt::format(
      "{}[auth.ldap]\nurl = '{}'\nbase = 'o=test'\nbind_dn = 'cn=service,o=test'\nbind_password = "
      "'service-password'\n",
      rules, url);
  const TestSite site(settings + fmt::format("ca_file = '{}/certificate.pem'\n", directory.path().string()));
  Browser browser(site);
  wait_until([&] { return browser.sign_in("USER2", "pw").status != 503; });
  EXPECT_EQ(browser.projects(), both_projects);
  EXPECT_THAT(read_file(site.files().path() / "access.log"), HasSubstr(R"("user":"user2")"));
  browser.sign_in("user3", "pw");
  EXPECT_EQ(browser.projects(), open_project);
  for (const auto& [name, password] : http::Pairs{
           {"user2", "wrong"}, {"user2", ""}, {"*2", "pw"}, {"user2)(uid=*", "pw"}, {"nobody", "pw"}}) {
    EXPECT_EQ(browser.sign_in(name, password).status, 401) << name;
  }

  site.write_configuration(settings);
  site.daemon().reload();
  EXPECT_THAT(browser.sign_in("user2", "pw").body, HasSubstr("cannot start TLS"));
  slapd.reset();
  EXPECT_EQ(browser.sign_in("user2", "pw").status, 503);
}

TEST(SignIn, ThroughNginx) {
  const uint16_t port = free_port();
  const std::string url = fmt::format("http://127.0.0.1:{}/code", port);
  const TestSite site(
      fmt::format("[server]\nurl = '{}'\n[auth]\ntrusted_header = 'X-Forwarded-User'\n"
                  "trusted_proxies = ['127.0.0.1']\n{}",
                  url, rules));
  site.files().write("users", "user1:{PLAIN}one\nuser2:{PLAIN}two\n");
  site.files().write("nginx.conf", fmt::format(R"(daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{};
    location /code/ {{
      auth_basic code;
      auth_basic_user_file users;
      proxy_set_header X-Forwarded-User $remote_user;
      proxy_pass {}/;
    }}
  }}
}})",
                                               port, site.url()));
  const Subprocess nginx(
      {{"/usr/sbin/nginx", "-p", site.files().path(), "-e", "nginx.log", "-c", "nginx.conf"}});
  wait_until([&] { return answers(url + "/"); });
  const auto get = [&](const std::string& path, const char* credentials) {
    return http::fetch(
        {.url = url + path,
         .headers = {{"Authorization", "Basic " + auth::to_base64(credentials, auth::Base64::padded)},
                     {"X-Forwarded-User", "user1"}}});
  };
  EXPECT_EQ(get("/api/v1/projects", "user1:one").body, both_projects);
  EXPECT_EQ(get("/api/v1/projects", "user2:two").body, open_project);
  EXPECT_THAT(get("/xref/open/", "user2:two").body, HasSubstr(R"(href="/code/xref/open/shapes.c")"));
}

std::string openid_settings(const std::string& issuer) {
  return fmt::format("{}[auth.openid]\nissuer = '{}'\nclient_id = 'descry'\nclient_secret = 'a+b%c'\n", rules,
                     issuer);
}

TEST(SignIn, WithOpenIdConnect) {
  const std::string issuer = fmt::format("http://127.0.0.1:{}", free_port());
  const TestSite site(openid_settings(issuer));
  const Subprocess provider({{"node", "openid_provider.mjs", issuer, site.url() + "/login/callback"}});
  wait_until([&] { return answers(issuer); });
  const auto callback_for = [&](Browser& browser, const char* user) {
    return browser.follow("/source/login/openid?next=/xref/open/", "/login/callback?",
                          {{"X-Test-User", user}});
  };

  Browser browser(site);
  const std::string callback = callback_for(browser, "staffer");
  Browser victim(site);
  victim.step("/login/openid");
  EXPECT_EQ(victim.step(callback).status, 400);
  Browser replay = browser;
  EXPECT_EQ(header_of(browser.step(callback), "location"), "/xref/open/");
  EXPECT_EQ(browser.projects(), both_projects);
  EXPECT_EQ(replay.step(callback).status, 400);

  Browser guest(site);
  guest.step(callback_for(guest, "guest"));
  EXPECT_EQ(guest.projects(), open_project);
  Browser unverified(site);
  EXPECT_THAT(unverified.step(callback_for(unverified, "unverified")).body, HasSubstr("has not verified"));

  for (const auto& [fault, problem] : http::Pairs{{"signature", "not valid"},
                                                  {"unsigned", "not valid"},
                                                  {"expired", "not valid"},
                                                  {"audience", "another client"},
                                                  {"issuer", "another issuer"},
                                                  {"nonce", "another attempt"}}) {
    Browser fooled(site);
    EXPECT_THAT(fooled.step(callback_for(fooled, fault.c_str())).body, HasSubstr(problem)) << fault;
    EXPECT_EQ(fooled.step("/api/v1/projects").status, 401) << fault;
  }
}

}  // namespace
}  // namespace descry::server
