// /xref of a directory, at a revision that is not indexed.
#include "base/error.h"
#include "history_pages/commit_parts.h"
#include "history_pages/visit.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "web/listing.h"

namespace descry::history_pages {
namespace {

void write_row(html::Page& page, const Visit& visit, const history::Listing& listing,
               const vcs::Child& child) {
  const html::Links links = visit.links.at(child.revision.empty() ? listing.revision : child.revision);
  const std::string path = service::normalize_path(visit.path + '/' + child.name);
  page.write(R"(<tr><td><a class="{}" href="{}">{}{}</a></td><td class="q">)",
             child.is_directory ? "folder" : "leaf",
             child.is_directory ? links.directory(path) : links.file(path), child.name,
             html::when(child.is_directory, "/"));
  html::write_path_links(page, links, path, child.is_directory);
  page.write(R"(</td><td class="number">{}</td></tr>)", child.size ? html::format_size(*child.size) : "");
}

// The path above a file leads here also from a nested repository, and from a file's own number in CVS.
http::Response indexed_directory_page(const Visit& visit) {
  html::Page page = visit.path_page(true);
  html::write_path_bar(page);
  page.write(R"(<p class="banner" data-level="warning">This directory has no revision {}. )"
             R"(Here is the current version.</p><div class="content">)",
             vcs::abbreviate(visit.asked_revision));
  web::write_listing(page, visit);
  page.write("</div>");
  return page.finish(404);
}

}  // namespace

http::Response old_directory_page(const Visit& visit) {
  history::Listing listing;
  try {
    listing = history::list(visit.session, visit.path, visit.asked_revision);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found || !service::is_directory(visit.session, visit.path)) throw;
    return indexed_directory_page(visit);
  }
  html::Page page = visit.path_page(true);
  html::write_path_bar(page, {.commit = listing.revision});
  page.write(R"(<p class="banner">This is the directory at <a href="{}">{}</a>.)",
             commit_url(visit.links, visit.path, listing.revision), vcs::abbreviate(listing.revision));
  if (service::is_directory(visit.session, visit.path)) {
    page.write(R"( <a href="{}">See the current version</a>.)", visit.links.directory(visit.path));
  }
  page.write(
      R"(</p><div class="content"><table id="dirlist" class="list"><thead><tr><th>Name</th>)"
      R"(<th><span class="visually-hidden">Views</span></th><th class="number">Size</th></tr></thead><tbody>)");
  for (const vcs::Child& child : listing.children) write_row(page, visit, listing, child);
  page.write("</tbody></table></div>");
  return page.finish();
}

}  // namespace descry::history_pages
