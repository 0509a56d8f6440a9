#include "served_tree.h"

#include "routing/router.h"
#include "web/web.h"

namespace descry::test {

ServedTree::ServedTree(const Files& files, std::string_view configuration, const std::string& script)
    : site(web::make_site()) {
  for (const auto& [path, contents] : files) tree_.write(path, contents);
  if (!script.empty()) tree_.shell(script);
  tree_.config() = config::parse(configuration, tree_.scratch() / "descry.toml");
  tree_.config().source_root = tree_.root();
  tree_.update();
  service_.emplace(tree_.data(), tree_.config());
}

http::Response ServedTree::get(std::string_view url, http::Pairs headers) const {
  EXPECT_TRUE(url.starts_with(base + '/')) << url;
  url = url.substr(0, url.find('#')).substr(base.size());
  const size_t query = std::min(url.find('?'), url.size());
  const http::Request request{
      .base = base,
      .path = http::decode_path(url.substr(0, query)),
      .parameters = http::decode_parameters(url.substr(std::min(query + 1, url.size()))),
      .headers = std::move(headers),
      .origin = "http://localhost"};
  const routing::Router router(web::routes(site));
  const Cancellation cancellation;
  try {
    const std::optional<routing::Router::Match> match = router.match("GET", request.path);
    if (!match) return web::asset(request).value_or(http::Response{.status = 404});
    return match->route->handle({request, service_->open(identity, cancellation), match->captures});
  } catch (const Error& error) {
    return web::failure_page(site)(request, routing::status_for(error.kind()), error.what());
  }
}

std::string ServedTree::redirection(std::string_view url) const { return header_of(get(url), "Location"); }

std::string header_of(const http::Response& response, std::string_view name) {
  for (const auto& [key, value] : response.headers) {
    if (key == name) return value;
  }
  return {};
}

std::vector<std::string> between(std::string_view html, std::string_view before, std::string_view after) {
  std::vector<std::string> found;
  for (size_t start = 0; (start = html.find(before, start)) != std::string_view::npos;) {
    start += before.size();
    found.push_back(plain_text(html.substr(start, html.find(after, start) - start)));
  }
  return found;
}

std::string link_called(std::string_view html, std::string_view text) {
  for (size_t start = 0; (start = html.find("<a ", start)) != std::string_view::npos; ++start) {
    const std::string_view link = html.substr(start, html.find("</a>", start) - start);
    if (plain_text(link) == text) return between(link, "href=\"", "\"").at(0);
  }
  ADD_FAILURE() << "no link is called " << text;
  return "/";
}

}  // namespace descry::test
