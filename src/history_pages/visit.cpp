#include "history_pages/visit.h"

#include "web/web.h"

namespace descry::history_pages {

Visit::Visit(const html::Site& site, const routing::Call& call, const history::History& history)
    : web::Visit(site, call), history(history), asked_revision(revision) {
  if (web::is_indexed_revision(session, path, revision)) return;
  revision.clear();
  links = links.at("");
}

html::Page Visit::titled_page(std::string_view title, bool is_directory, html::Layout layout) const {
  return {
      site, request, &session, {std::string(title) + " · /" + path, layout, path, is_directory, revision}};
}

std::string Visit::url_with(std::string_view name, std::string_view value) const {
  return links.to(http::encode_path(request.path.substr(1)),
                  html::with_parameter(request.parameters, name, value));
}

}  // namespace descry::history_pages
