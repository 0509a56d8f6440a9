// One request for a page about history, and the handlers that answer it.
#pragma once

#include <string>

#include "history/history.h"
#include "web/visit.h"

namespace descry::history_pages {

// Its `revision` and `links` keep `r` only if that is indexed, since no other page can stay inside a commit.
struct Visit : web::Visit {
  Visit(const html::Site& site, const routing::Call& call, const history::History& history);

  std::string_view unindexed_revision() const {
    return revision.empty() ? asked_revision : std::string_view();
  }
  // "TITLE · path".
  html::Page titled_page(std::string_view title, bool is_directory,
                         html::Layout layout = html::Layout::document) const;
  // This page, with one parameter changed.
  std::string url_with(std::string_view name, std::string_view value) const;

  const history::History& history;
  std::string asked_revision;  // `r`, whether it is indexed or not.
};

http::Response log_page(const Visit& visit);
http::Response commit_search_page(const Visit& visit);
http::Response feed(const Visit& visit);
http::Response diff_page(const Visit& visit);
http::Response commit_page(const Visit& visit);
http::Response source_page(const Visit& visit);
http::Response old_directory_page(const Visit& visit);
http::Response repositories_page(const Visit& visit);

}  // namespace descry::history_pages
