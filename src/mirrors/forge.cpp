#include "mirrors/forge.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "base/text.h"
#include "base/unicode.h"
#include "http/client.h"
#include "http/json.h"

namespace descry::mirrors {
namespace {

using Forge = config::Organization::Forge;

constexpr size_t most_pages = 1000;

std::string_view header_of(const http::Response& response, std::string_view name) {
  const auto found = std::find_if(response.headers.begin(), response.headers.end(),
                                  [name](const auto& header) { return header.first == name; });
  return found == response.headers.end() ? std::string_view() : found->second;
}

std::string origin_of(std::string_view url) {
  return std::string(url.substr(0, url.find('/', url.find("://") + 3)));
}

// From `Link: <URL>; rel="next", <URL>; rel="last"`. Empty on the last page.
std::string next_page(const http::Response& response) {
  for (const std::string_view link : split(header_of(response, "link"), '<')) {
    const size_t end = link.find('>');
    if (link.find("rel=\"next\"", end) != std::string_view::npos) return std::string(link.substr(0, end));
  }
  return {};
}

void refuse_failure(const http::Response& response) {
  if (response.status == 200) return;
  const int64_t now = std::time(nullptr);
  const std::optional<int64_t> wait = parse_integer(header_of(response, "retry-after"));
  const bool is_spent = header_of(response, "x-ratelimit-remaining") == "0";
  if (response.status == 429 || (response.status == 403 && (wait || is_spent))) {
    const std::optional<int64_t> reset =
        parse_integer(header_of(response, is_spent ? "x-ratelimit-reset" : "ratelimit-reset"));
    constexpr int64_t day = 86400;
    throw RateLimited(wait ? now + std::min(*wait, day) : std::min(reset.value_or(now + 60), now + day));
  }
  throw Error(ErrorKind::unavailable,
              fmt::format("its API answered {}; check the name and the token", response.status));
}

Repository read_repository(const http::Json& item, const config::Organization& organization) {
  if (organization.forge == Forge::github)
    return {http::text_member(item, "name"), http::text_member(item, "clone_url")};
  // "group/subgroup/project" becomes "subgroup-project".
  std::string name = http::text_member(item, "path_with_namespace");
  if (fold_case(name).starts_with(fold_case(organization.name) + '/'))
    name.erase(0, organization.name.size() + 1);
  std::replace(name.begin(), name.end(), '/', '-');
  return {name, http::text_member(item, "http_url_to_repo")};
}

}  // namespace

std::vector<Repository> list_repositories(const config::Organization& organization,
                                          const Cancellation& cancellation) {
  const std::string name = http::encode_component(organization.name);
  http::Outgoing request{
      .url = organization.forge == Forge::github
                 ? fmt::format("{}/orgs/{}/repos?per_page=100", organization.api, name)
                 : fmt::format(
                       "{}/groups/{}/"
                       "projects?per_page=100&include_subgroups=true&with_shared=false&order_by=id&sort=asc",
                       organization.api, name),
      .headers = {{"accept", "application/json"}, {"user-agent", "descry"}}};
  if (!organization.token.empty())
    request.headers.emplace_back("authorization", "Bearer " + organization.token);

  // The token goes to the next page and to each repository, so neither may lead elsewhere.
  const std::string api_origin = origin_of(organization.api);
  const std::string git_origin = api_origin == "https://api.github.com" ? "https://github.com" : api_origin;
  const auto require_origin = [](const std::string& url, const std::string& origin) {
    if (origin_of(url) != origin)
      throw Error(ErrorKind::unavailable, fmt::format("its API names an address outside {}", origin));
  };

  std::vector<Repository> repositories;
  for (size_t page = 0; !request.url.empty(); ++page) {
    cancellation.check();
    if (page == most_pages)
      throw Error(ErrorKind::limit_exceeded, fmt::format("its list has more than {} pages", most_pages));
    require_origin(request.url, api_origin);
    const http::Response response = http::fetch(request);
    refuse_failure(response);
    const http::Json items = http::parse_json(response.body);
    if (!items.is_array())
      throw Error(ErrorKind::unavailable, "its API did not answer with a list; check `api`");
    for (const http::Json& item : items.get_array()) {
      require_origin(repositories.emplace_back(read_repository(item, organization)).url, git_origin);
    }
    request.url = next_page(response);
  }
  return repositories;
}

}  // namespace descry::mirrors
