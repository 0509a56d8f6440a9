#include "history_pages/history_pages.h"

#include "base/text.h"
#include "history/commit_hits.h"
#include "history_pages/commit_parts.h"
#include "history_pages/visit.h"
#include "service/files.h"
#include "web/web.h"

namespace descry::history_pages {
namespace {

using Handler = http::Response (*)(const Visit&);

constexpr size_t commits_under_a_hit = 10;

template <web::Disposition disposition>
http::Response old_file(const Visit& visit) {
  return web::file_response(visit.path, history::read(visit.session, visit.path, visit.asked_revision).bytes,
                            disposition);
}

bool is_old(const Visit& visit) { return !visit.unindexed_revision().empty(); }

bool is_old_or_annotated(const Visit& visit) {
  return is_old(visit) || (visit.request.parameter("a") == "true" &&
                           !service::is_directory(visit.session, visit.path, visit.revision));
}

html::FileWriter commit_hits(html::Page& page, const syntax::Query& query) {
  return [&page, hits = std::make_shared<history::CommitHits>(page.session(), query),
          commits = std::make_shared<CommitWriter>(page),
          marker = history::Marker(query)](const service::File& file) {
    const std::vector<history::Entry> entries = hits->of(file, commits_under_a_hit + 1);
    for (size_t i = 0; i < std::min(entries.size(), commits_under_a_hit); ++i)
      commits->write_hit(entries[i], marker);
    if (entries.size() <= commits_under_a_hit) return;
    page.write(R"(<a class="all" href="{}">[more commits …]</a>)",
               page.links().to_path("history", file.path()));
  };
}

void write_history_gaps(html::Page& page, const syntax::Query& query, const store::View& view) {
  for (const std::string& gap : history::search_gaps(page.session(), query, view)) {
    page.write(R"(<p class="banner" data-level="warning">{}</p>)", gap);
  }
}

std::vector<html::LastCommit> last_commits(const html::Page& page, std::string_view directory,
                                           std::span<const service::DirectoryEntry> entries) {
  std::vector<html::LastCommit> found;
  try {
    for (const vcs::Commit& commit :
         history::last_commits(page.session(), directory, page.options().revision, entries)) {
      found.push_back({commit.id, std::string(commit.summary()), commit.author_name, commit.time});
    }
  } catch (const Error& error) {
    // The listing then has the files' own dates.
    if (error.kind() != ErrorKind::damaged_index && error.kind() != ErrorKind::unavailable) throw;
  }
  found.resize(entries.size());
  return found;
}

http::Response old_or_annotated_page(const Visit& visit) {
  const bool is_directory =
      visit.request.path.ends_with('/') || service::is_directory(visit.session, visit.path);
  return is_directory && is_old(visit) ? old_directory_page(visit) : source_page(visit);
}

}  // namespace

void describe(html::Site& site, const history::History& history) {
  site.has_history = [&history](const service::Session& session) { return history.has_history(session); };
  site.commit_of = [](const service::Session& session, std::string_view path) -> std::string {
    try {
      return history::commit_of(session, path);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unavailable) throw;
      return "";  // The link is then to the file as it is indexed.
    }
  };
  site.commit_hits = commit_hits;
  site.write_history_gaps = write_history_gaps;
  site.last_commits = last_commits;
  site.write_repositories = [&history](html::Page& page, const store::Project& project) {
    if (!page.has_history(project.path) && !history.holds_repositories(page.session(), project.path)) return;
    page.write(R"(<div class="repository-lines"><a href="{}">Repositories</a></div>)",
               page.links().to("repositories", {{"project", project.name}}));
  };
}

std::vector<routing::Route> add_routes(std::vector<routing::Route> routes, const html::Site& site,
                                       const history::History& history) {
  const auto extend = [&](std::string_view pattern, bool (*is_ours)(const Visit&), Handler handle) {
    for (routing::Route& route : routes) {
      if (route.pattern != pattern) continue;
      route.handle = [site, &history, is_ours, handle, indexed = route.handle](const routing::Call& call) {
        const Visit visit(site, call, history);
        return is_ours(visit) ? handle(visit) : indexed(call);
      };
    }
  };
  extend("/xref/{path...}", is_old_or_annotated, old_or_annotated_page);
  extend("/raw/{path...}", is_old, old_file<web::Disposition::raw>);
  extend("/download/{path...}", is_old, old_file<web::Disposition::download>);

  const auto add = [&](const char* pattern, Handler handle) {
    routes.push_back({"GET", pattern, [site, &history, handle](const routing::Call& call) {
                        return handle(Visit(site, call, history));
                      }});
  };
  add("/history/{path...}", log_page);
  add("/diff/{path...}", diff_page);
  add("/commit/{path...}", commit_page);
  add("/commits", commit_search_page);
  add("/repositories", repositories_page);
  add("/rss/{path...}", feed);
  return routes;
}

}  // namespace descry::history_pages
