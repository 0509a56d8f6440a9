// One request for a page, and the handlers that answer it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "html/page.h"
#include "routing/route.h"

namespace descry::web {

struct Visit {
  Visit(const html::Site& site, const routing::Call& call);

  // A page that stays inside this visit's revision.
  html::Page page(std::string title) const;
  // Likewise, about `path`.
  html::Page path_page(bool is_directory = false, html::Layout layout = html::Layout::document) const;
  // A parameter that counts something. An absent or senseless one gives `fallback`, and a larger one `most`.
  size_t number(std::string_view name, size_t fallback, size_t most) const;
  // The projects, groups and revision that the parameters choose.
  service::Selection selection() const;

  const html::Site& site;
  const http::Request& request;
  const service::Session& session;
  std::string path;      // What the route captured, normalised.
  std::string revision;  // From `r`.
  html::Links links;
};

http::Response home_page(const Visit& visit);
http::Response search_page(const Visit& visit);
http::Response all_lines_page(const Visit& visit);
http::Response completions(const Visit& visit);
http::Response find_file_page(const Visit& visit);
http::Response find_symbol_page(const Visit& visit);

http::Response xref_page(const Visit& visit);
http::Response directory_page(const Visit& visit);
http::Response tree_branch(const Visit& visit);
http::Response raw_file(const Visit& visit);
http::Response download_file(const Visit& visit);
http::Response image_file(const Visit& visit);
http::Response permalink(const Visit& visit);
http::Response open_in_editor(const Visit& visit);

http::Response symbol_page(const Visit& visit);
http::Response go_to_definition(const Visit& visit);
http::Response go_to_include(const Visit& visit);
http::Response includers_page(const Visit& visit);

http::Response status_page(const Visit& visit);
http::Response help_page(const Visit& visit);
http::Response settings_page(const Visit& visit);
http::Response save_settings(const Visit& visit);
http::Response opensearch_description(const Visit& visit);

}  // namespace descry::web
