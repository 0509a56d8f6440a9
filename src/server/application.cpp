#include "server/application.h"

#include "auth/sign_in.h"
#include "history_pages/history_pages.h"
#include "http/json.h"
#include "http/refusal.h"
#include "mcp/protocol.h"

namespace descry::server {
namespace {

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool is_for_a_program(const http::Request& request) {
  return request.path.starts_with("/api/") || request.path == "/mcp";
}

// Monitors call us by whatever name they have, and learn nothing.
bool is_health_check(const http::Request& request) {
  return request.path == "/healthz" || request.path == "/readyz";
}

[[noreturn]] void ask_for_credentials(const std::string& message) {
  throw http::Refusal(401, message, {{"WWW-Authenticate", R"(Bearer realm="descry")"}});
}

http::Response turn_away(const http::Request& request, const config::Auth& settings) {
  // A script must not take the sign-in page for the file that it asked for.
  const bool is_browser = request.header("accept").find("text/html") != std::string_view::npos;
  if (settings.has_sign_in_page() && is_browser && request.method == "GET" && !is_for_a_program(request)) {
    return http::redirect(auth::sign_in_url(request));
  }
  ask_for_credentials("sign in, or send a valid token as \"Authorization: Bearer TOKEN\"");
}

void require_admin(const service::Identity& identity) {
  if (identity.is_admin) return;
  if (identity.signed_in()) throw http::Refusal(403, "this needs an administrator's rights");
  ask_for_credentials("this needs an administrator's token; `descry hash-secret token` makes one");
}

// Forms and the OpenID callback carry secrets.
std::string loggable_query(const http::Request& request) {
  const bool is_safe = request.method == "GET" && request.body.empty() && !request.path.starts_with("/login");
  return is_safe ? http::encode_parameters(request.parameters) : "";
}

}  // namespace

Application::Application(const service::Service& service, Host host, const Log& log, Metrics& metrics)
    : service_(service),
      host_(std::move(host)),
      log_(log),
      metrics_(metrics),
      api_(service.data(), history_, host_.upkeep),
      site_(make_site()),
      failure_page_(web::failure_page(site_)),
      router_(make_routes()),
      open_routes_(make_open_routes()) {}

html::Site Application::make_site() const {
  html::Site site = web::make_site();
  history_pages::describe(site, history_);
  site.banners = [this](std::string_view tag) {
    std::vector<html::Banner> banners;
    for (const api::Message& message : api_.messages().with_tag(tag))
      banners.push_back({message.level, message.text});
    return banners;
  };
  site.description_of = [this](std::string_view path) { return api_.descriptions().of(path); };
  return site;
}

std::vector<routing::Route> Application::make_routes() {
  return joined(joined(history_pages::add_routes(web::routes(site_), site_, history_), api_.routes()),
                mcp::routes(history_));
}

std::vector<routing::OpenRoute> Application::make_open_routes() {
  const auto report = [this](const http::Request&, const config::Server&) {
    Metrics::Gauges gauges = host_.gauges();
    gauges.is_ready = is_ready();
    return metrics_.report(gauges);
  };
  const std::vector<routing::OpenRoute> monitoring = {
      {"GET", "/healthz",
       [](const http::Request&, const config::Server&) { return http::plain_text("alive\n"); }},
      {"GET", "/readyz",
       [this](const http::Request&, const config::Server&) {
         return is_ready() ? http::plain_text("ready\n") : http::plain_text("no index to answer from\n", 503);
       }},
      {"GET", "/metrics", report},
      {"GET", "/metrics/prometheus", report}};
  return joined(joined(monitoring, auth::sign_in_routes(authenticator_, site_)), api_.open_routes());
}

bool Application::is_ready() const {
  try {
    const Cancellation never;
    service_.open({}, never);
    return true;
  } catch (const Error&) {
    return false;
  }
}

http::Response Application::handle(http::Request request, const Cancellation& cancellation) {
  const auto started = std::chrono::steady_clock::now();
  const std::shared_ptr<const config::Config> config = service_.config();
  locate(request, config->server);
  Trace trace;
  http::Response response;
  try {
    response = dispatch(request, *config, cancellation, trace);
  } catch (const std::exception& error) {
    response = failure(request, error);
  }
  if (is_from_allowed_origin(request, config->server)) share_with_origin(request, response);

  const auto time = std::chrono::steady_clock::now() - started;
  metrics_.count_request(trace.route, response.status, time);
  if (log_.records_requests()) {
    log_.request({{"user", trace.user},
                  {"client", auth::client_address(request, config->server.auth)},
                  {"method", request.method},
                  {"path", request.path},
                  {"query", loggable_query(request)},
                  {"status", response.status},
                  {"bytes", response.body.size()},
                  {"microseconds", std::chrono::duration_cast<std::chrono::microseconds>(time).count()}});
  }
  return response;
}

http::Response Application::dispatch(const http::Request& request, const config::Config& config,
                                     const Cancellation& cancellation, Trace& trace) {
  if (!is_health_check(request)) check_host(request, config.server, host_.reach);
  check_site(request, config.server);
  if (request.method == "OPTIONS" && is_from_allowed_origin(request, config.server)) return {.status = 204};

  if (auto asset = web::asset(request)) {
    trace.route = "/assets";
    return std::move(*asset);
  }
  for (const routing::OpenRoute& route : open_routes_) {
    if (route.path != request.path || route.method != request.method) continue;
    trace.route = route.path;
    return route.handle(request, config.server);
  }

  service::Identity identity = authenticator_.identify(request, config.server.auth);
  trace.user = identity.name;
  if (!identity.signed_in() && requires_sign_in(config)) return turn_away(request, config.server.auth);
  return call_route(request, std::move(identity), cancellation, trace);
}

http::Response Application::call_route(const http::Request& request, service::Identity identity,
                                       const Cancellation& cancellation, Trace& trace) const {
  auto match = router_.match(request.method, request.path);
  if (!match) {
    const std::string methods = router_.methods_for(request.path);
    if (methods.empty()) throw Error(ErrorKind::not_found, "there is nothing at this address");
    throw http::Refusal(405, "this address takes only " + methods, {{"Allow", methods}});
  }
  trace.route = match->route->pattern;
  if (match->route->audience == routing::Audience::admin) require_admin(identity);

  std::optional<service::Session> session;
  try {
    session.emplace(service_.open(std::move(identity), cancellation));
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    if (!is_for_a_program(request)) return web::indexing_page(site_, request, host_.progress());
    throw http::Refusal(503, "the first index is still being built", {{"Retry-After", "2"}});
  }
  return match->route->handle({request, *session, std::move(match->captures)});
}

http::Response Application::failure(const http::Request& request, const std::exception& error) const {
  const auto* known = dynamic_cast<const Error*>(&error);
  const auto* refusal = dynamic_cast<const http::Refusal*>(&error);
  int status = known != nullptr ? routing::status_for(known->kind()) : 500;
  if (refusal != nullptr) status = refusal->status();
  if (status >= 500 && refusal == nullptr) log_.event(Level::error, error.what(), {{"path", request.path}});

  const std::string_view message =
      known != nullptr ? error.what() : "internal error; the server's log has the cause";
  http::Response response = is_for_a_program(request)
                                ? http::json_response(http::JsonObject{{"message", message}}, status)
                                : failure_page_(request, status, message);
  if (refusal != nullptr) response.headers = joined(std::move(response.headers), refusal->headers());
  return response;
}

}  // namespace descry::server
