#include "api/webhooks.h"

#include "auth/secrets.h"
#include "http/json.h"
#include "http/refusal.h"

namespace descry::api {
namespace {

void require_proof(const config::Server& settings, std::string_view given, std::string_view expected) {
  if (settings.webhook_secret.empty()) {
    throw http::Refusal(403, "webhooks are shut until server.webhook_secret is set");
  }
  if (!auth::secrets_equal(given, expected)) throw http::Refusal(403, "the webhook's secret is wrong");
}

// The answer is the same whether or not the repository is one of ours.
http::Response note_push(const Upkeep& upkeep, std::string_view payload, std::string_view repository_key,
                         const std::vector<std::string_view>& url_keys) {
  const http::Json event = http::parse_json(payload);
  const http::Json* repository = http::member(event, repository_key);
  if (repository == nullptr) return {.status = 204};
  std::vector<std::string> urls;
  urls.reserve(url_keys.size());
  for (const std::string_view key : url_keys) urls.push_back(http::text_member(*repository, key));
  upkeep.note_push(urls);
  return {.status = 202};
}

http::Response from_github(const Upkeep& upkeep, const http::Request& request,
                           const config::Server& settings) {
  require_proof(settings, request.header("x-hub-signature-256"),
                "sha256=" + auth::hmac_sha256(settings.webhook_secret, request.body));
  if (request.header("x-github-event") != "push") return {.status = 204};
  // The parameters include the query string's, which are not signed.
  const bool is_form = request.body.starts_with("payload=");
  const std::string payload = is_form ? http::decode_parameters(request.body).front().second : request.body;
  return note_push(upkeep, payload, "repository", {"clone_url", "ssh_url"});
}

http::Response from_gitlab(const Upkeep& upkeep, const http::Request& request,
                           const config::Server& settings) {
  require_proof(settings, request.header("x-gitlab-token"), settings.webhook_secret);
  if (!request.header("x-gitlab-event").ends_with("Push Hook")) return {.status = 204};
  return note_push(upkeep, request.body, "project", {"git_http_url", "git_ssh_url"});
}

}  // namespace

std::vector<routing::OpenRoute> webhook_routes(const Upkeep& upkeep) {
  return {{"POST", "/api/v1/webhooks/github", std::bind_front(from_github, std::cref(upkeep))},
          {"POST", "/api/v1/webhooks/gitlab", std::bind_front(from_gitlab, std::cref(upkeep))}};
}

}  // namespace descry::api
