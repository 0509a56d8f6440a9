// /opensearch: lets a browser search here from its address bar.
#include "web/visit.h"

namespace descry::web {

http::Response opensearch_description(const Visit& visit) {
  const service::Selection selection = visit.selection();
  http::Pairs parameters;
  for (const std::string& name : selection.projects) parameters.emplace_back("project", name);
  for (const std::string& name : selection.groups) parameters.emplace_back("group", name);
  const std::string url = visit.links.to("search", parameters);
  const std::string& origin = visit.request.origin;

  html::Writer out;
  out.write(
      R"(<?xml version="1.0" encoding="UTF-8"?><OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">)"
      R"(<ShortName>{}</ShortName><Description>Search source code</Description>)"
      R"(<InputEncoding>UTF-8</InputEncoding><Image type="image/svg+xml">{}{}/assets/{}/icon.svg</Image>)"
      R"(<Url type="text/html" template="{}{}{}q={searchTerms}"/></OpenSearchDescription>)",
      visit.session.config().display.title, origin, visit.links.base(), visit.site.asset_version, origin, url,
      url.find('?') == std::string::npos ? "?" : "&");
  return {.content_type = "application/opensearchdescription+xml", .body = out.take()};
}

}  // namespace descry::web
