#include "auth/sign_in.h"

#include <algorithm>

#include "auth/cookies.h"
#include "auth/openid.h"
#include "html/page.h"

namespace descry::auth {
namespace {

constexpr std::string_view attempt_cookie = "openid";
constexpr auto attempt_lifetime = std::chrono::minutes(10);
constexpr size_t longest_destination = 1200;  // Escaped once more, it must fit a cookie.

// `next` if it is a path on this server; otherwise the home page.
std::string destination(const http::Request& request, std::string_view next) {
  const bool is_plain = std::all_of(next.begin(), next.end(),
                                    [](char byte) { return byte > ' ' && byte < 0x7F && byte != '\\'; });
  const bool is_local = is_plain && next.starts_with('/') && !next.starts_with("//");
  return is_local && next.size() <= longest_destination ? std::string(next) : request.base + "/";
}

void require(bool is_configured) {
  if (!is_configured) throw Error(ErrorKind::not_found, "this server has no such way to sign in");
}

http::Response login_page(const html::Site& site, const http::Request& request, const config::Auth& settings,
                          std::string_view problem = {}, int status = 200) {
  const std::string next = destination(request, request.parameter("next"));
  html::Page page(site, request, nullptr, {.title = "Sign in"});
  page.write(R"(<form class="card stack" method="post" action="{}"><h1>Sign in</h1>)",
             page.links().to("login"));
  if (!problem.empty()) page.write(R"(<p class="banner" data-level="error" role="alert">{}</p>)", problem);
  if (settings.takes_passwords()) {
    page.write_hidden("next", next);
    page.write(R"(<label>User name <input name="name" value="{}" autocomplete="username" )"
               R"(autocapitalize="none" required{}></label>)"
               R"(<label>Password <input name="password" type="password" autocomplete="current-password" )"
               R"(required{}></label><button class="button primary">Sign in</button>)",
               request.parameter("name"), html::when(problem.empty(), " autofocus"),
               html::when(!problem.empty(), " autofocus"));
  }
  if (settings.openid) {
    page.write(R"(<a class="button" href="{}">Use single sign-on</a>)",
               page.links().to("login/openid", {{"next", next}}));
  }
  page.write("</form>");
  return page.finish(status);
}

// A link must not sign anyone out, so it leads to a button.
http::Response logout_page(const html::Site& site, const http::Request& request) {
  html::Page page(site, request, nullptr, {.title = "Sign out"});
  page.write(R"(<form class="card stack" method="post" action="{}"><h1>Sign out</h1>)"
             R"(<button class="button primary">Sign out</button></form>)",
             page.links().to("logout"));
  return page.finish();
}

http::Response check_form(Authenticator& authenticator, const html::Site& site, const http::Request& request,
                          const config::Auth& settings) {
  require(settings.takes_passwords());
  try {
    auto account = authenticator.check_password(request, settings, request.parameter("name"),
                                                request.parameter("password"));
    if (!account) return login_page(site, request, settings, "The name or the password is wrong.", 401);
    http::Response response = http::redirect(destination(request, request.parameter("next")), 303);
    authenticator.start_session(request, settings, std::move(*account), response);
    return response;
  } catch (const Throttled& throttled) {
    http::Response response = login_page(site, request, settings, throttled.what(), throttled.status());
    response.headers.insert(response.headers.end(), throttled.headers().begin(), throttled.headers().end());
    return response;
  }
}

// The same under /source as at the root, because the provider knows only one.
std::string callback_url(const http::Request& request, const config::Server& server) {
  return request.origin + server.prefix + "/login/callback";
}

http::Response leave_for_provider(const http::Request& request, const config::Server& server) {
  require(server.auth.openid.has_value());
  const OpenIdAttempt attempt{random_secret(), callback_url(request, server)};
  http::Response response = http::redirect(authorization_url(*server.auth.openid, attempt));
  set_cookie(response, request, attempt_cookie,
             attempt.secret + destination(request, request.parameter("next")), attempt_lifetime);
  return response;
}

http::Response return_from_provider(Authenticator& authenticator, const http::Request& request,
                                    const config::Server& server) {
  require(server.auth.openid.has_value());
  const std::string cookie = read_cookie(request, attempt_cookie);
  const size_t next = std::min(cookie.find('/'), cookie.size());
  Account account =
      finish_openid(*server.auth.openid, {cookie.substr(0, next), callback_url(request, server)}, request);
  http::Response response = http::redirect(destination(request, cookie.substr(next)), 303);
  set_cookie(response, request, attempt_cookie, "", std::chrono::seconds(0));
  authenticator.start_session(request, server.auth, std::move(account), response);
  return response;
}

}  // namespace

std::vector<routing::OpenRoute> sign_in_routes(Authenticator& authenticator, const html::Site& site) {
  using Request = const http::Request&;
  using Settings = const config::Server&;
  return {
      {"GET", "/login",
       [site](Request request, Settings server) {
         require(server.auth.has_sign_in_page());
         return login_page(site, request, server.auth);
       }},
      {"POST", "/login",
       [&authenticator, site](Request request, Settings server) {
         return check_form(authenticator, site, request, server.auth);
       }},
      {"GET", "/login/openid", leave_for_provider},
      {"GET", "/login/callback",
       [&authenticator](Request request, Settings server) {
         return return_from_provider(authenticator, request, server);
       }},
      {"GET", "/logout", [site](Request request, Settings) { return logout_page(site, request); }},
      {"POST", "/logout",
       [&authenticator](Request request, Settings server) {
         http::Response response =
             http::redirect(request.base + (server.auth.has_sign_in_page() ? "/login" : "/"), 303);
         authenticator.end_session(request, response);
         return response;
       }},
  };
}

std::string sign_in_url(const http::Request& request) {
  std::string next = request.base + http::encode_path(request.path);
  if (!request.parameters.empty()) next += "?" + http::encode_parameters(request.parameters);
  return request.base + "/login?next=" + http::encode_component(destination(request, next));
}

}  // namespace descry::auth
