#include "server/guards.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "auth/authenticator.h"
#include "base/text.h"
#include "base/unicode.h"
#include "http/refusal.h"

namespace descry::server {
namespace {

constexpr std::string_view opengrok_context = "/source";

bool remove_prefix(std::string& path, std::string_view prefix) {
  if (!path.starts_with(prefix) || (path.size() > prefix.size() && path[prefix.size()] != '/')) return false;
  path.erase(0, prefix.size());
  if (path.empty()) path = "/";
  return true;
}

// "host:port" of "scheme://host:port".
std::string_view authority_of(std::string_view origin) {
  const size_t slashes = origin.find("://");
  return slashes == std::string_view::npos ? "" : origin.substr(slashes + 3);
}

// Lower-case, without a port or the brackets of an IPv6 address.
std::string host_of(std::string_view authority) {
  const size_t colon = authority.rfind(':');
  if (colon != std::string_view::npos && parse_integer(authority.substr(colon + 1))) {
    authority = authority.substr(0, colon);
  }
  if (authority.starts_with('[') && authority.ends_with(']'))
    authority = authority.substr(1, authority.size() - 2);
  return fold_case(authority);
}

bool is_loopback_name(const std::string& host) {
  return host == "localhost" || host == "::1" || config::Network::parse("127.0.0.0/8")->contains(host);
}

// No stranger controls where an address, or this machine's own name, leads.
bool is_network_name(const std::string& host) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  return config::Network::parse(host) || host == fold_case(machine.data());
}

bool is_configured_name(const std::string& host, const config::Server& settings) {
  return host == fold_case(settings.listen.host) || host == host_of(authority_of(settings.origin)) ||
         std::any_of(settings.hosts.begin(), settings.hosts.end(),
                     [&](const std::string& name) { return name == "*" || host == host_of(name); });
}

// Browsers send Sec-Fetch-Site only over TLS or to the loopback address; Origin they send with every form.
bool is_from_another_site(const http::Request& request) {
  if (const std::string_view site = request.header("sec-fetch-site"); !site.empty()) {
    return site != "same-origin" && site != "none";
  }
  const std::string_view origin = request.header("origin");
  return !origin.empty() && origin != request.origin && authority_of(origin) != request.header("host");
}

}  // namespace

bool requires_sign_in(const config::Config& config) {
  return (config.server.auth.has_sign_in() || !config.access.rules.empty()) && !config.server.allow_anonymous;
}

void check_exposure(const config::Config& config, Reach reach) {
  if (reach == Reach::loopback || config.server.allow_anonymous || requires_sign_in(config)) return;
  throw Error(
      ErrorKind::invalid_input,
      fmt::format("listening on {} would let anyone on the network read the code; set up [auth] in the "
                  "configuration, or pass --allow-anonymous",
                  config.server.listen.host));
}

void locate(http::Request& request, const config::Server& settings) {
  // A proxy may pass the prefix on or strip it.
  if (!settings.prefix.empty()) remove_prefix(request.path, settings.prefix);
  request.base = settings.prefix;
  if (remove_prefix(request.path, opengrok_context)) request.base += opengrok_context;

  if (!settings.origin.empty()) {
    request.origin = settings.origin;
  } else if (request.header("x-forwarded-proto") == "https" &&
             auth::is_from_trusted_proxy(request, settings.auth)) {
    request.origin = "https://" + std::string(request.header("host"));
  }
}

void check_host(const http::Request& request, const config::Server& settings, Reach reach) {
  const std::string host = host_of(request.header("host"));
  if (host.empty()) throw http::Refusal(400, "the request has no Host header");
  if (is_loopback_name(host) || is_configured_name(host, settings)) return;
  if (reach == Reach::network && is_network_name(host)) return;
  throw http::Refusal(403,
                      fmt::format("this server does not answer to the name {}; if it should, set server.url "
                                  "or server.hosts in its configuration",
                                  host));
}

void check_site(const http::Request& request, const config::Server& settings) {
  if (!is_from_another_site(request) || is_from_allowed_origin(request, settings)) return;
  // A fetch whose answer the page cannot read would still tell it, by its timing, what a search finds.
  const std::string_view mode = request.header("sec-fetch-mode");
  if (request.method == "GET" && (mode.empty() || mode == "navigate")) return;
  throw http::Refusal(403,
                      "requests from other sites are refused; server.cors_origins can allow one the API");
}

bool is_from_allowed_origin(const http::Request& request, const config::Server& settings) {
  const std::string_view origin = request.header("origin");
  if (origin.empty() || (!request.path.starts_with("/api/") && request.path != "/mcp")) return false;
  return std::find(settings.cors_origins.begin(), settings.cors_origins.end(), origin) !=
         settings.cors_origins.end();
}

void share_with_origin(const http::Request& request, http::Response& response) {
  response.headers.emplace_back("Access-Control-Allow-Origin", request.header("origin"));
  response.headers.emplace_back("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE");
  response.headers.emplace_back("Access-Control-Allow-Headers",
                                "Authorization, Content-Type, MCP-Protocol-Version");
  response.headers.emplace_back("Vary", "Origin");
}

http::Pairs default_headers() {
  return {
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
       "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Referrer-Policy", "same-origin"},
      {"Cache-Control", "private, no-cache"}};
}

}  // namespace descry::server
