#include <algorithm>
#include <set>

#include "html/format.h"
#include "html/path_bar.h"
#include "web/choices.h"
#include "web/facets.h"
#include "web/listing.h"
#include "web/markdown.h"
#include "web/search_form.h"

namespace descry::web {
namespace {

constexpr size_t languages_named = 4;
constexpr size_t most_projects_in_open_group = 12;

struct Contents {
  uint64_t files = 0;
  uint64_t bytes = 0;
  std::vector<uint64_t> files_in_language;
};

class Overview {
 public:
  Overview(html::Page& page, const Visit& visit)
      : page_(page),
        visit_(visit),
        view_(visit.session.view().at_revision(visit.revision)),
        catalog_(view_.catalog()) {}

  void write() {
    std::vector<const store::Project*> projects = view_.projects();
    if (projects.empty()) {
      page_.write(R"(<p class="notice">There is no project here that you may read.</p>)");
      return;
    }
    groups_ = visit_.session.groups();
    for (const service::Group& group : groups_) {
      if (!group.parent.empty()) continue;
      write_group(group);
      remove(projects, group.projects);
    }
    if (!groups_.empty() && !projects.empty()) page_.write("<h2>Other</h2>");
    write_table(projects);
    if (projects.size() == 1 && projects[0]->path.empty()) write_listing(page_, visit_);
  }

 private:
  static void remove(std::vector<const store::Project*>& projects,
                     const std::vector<const store::Project*>& others) {
    const std::set<const store::Project*> unwanted(others.begin(), others.end());
    std::erase_if(projects, [&](const store::Project* project) { return unwanted.contains(project); });
  }

  void write_group(const service::Group& group) {
    const auto is_favourite = [&](const store::Project* project) {
      return std::find(favourites_.begin(), favourites_.end(), project->name) != favourites_.end();
    };
    const bool is_open = group.projects.size() <= most_projects_in_open_group ||
                         std::any_of(group.projects.begin(), group.projects.end(), is_favourite);
    page_.write(R"(<details class="group"{}><summary>{} <small>{}</small></summary>)",
                html::when(is_open, " open"), group.name,
                html::format_count(group.projects.size(), "project"));
    page_.write_banners(group.name);
    std::vector<const store::Project*> own = group.projects;
    for (const service::Group& inner : groups_) {
      if (inner.parent != group.name) continue;
      write_group(inner);
      remove(own, inner.projects);
    }
    write_table(own);
    page_.write("</details>");
  }

  void write_table(const std::vector<const store::Project*>& projects) {
    if (projects.empty()) return;
    page_.write(
        R"(<table class="list projects"><thead><tr><th>Project</th><th>Languages</th><th class="number">Files</th>)"
        R"(<th class="number">Size</th><th class="number">Indexed</th></tr></thead><tbody>)");
    for (const store::Project* project : projects) write_row(*project);
    page_.write("</tbody></table>");
  }

  void write_row(const store::Project& project) {
    const Contents contents = count(project);
    page_.write(R"(<tr><td><a class="folder" href="{}">{}</a>)", visit_.links.directory(project.path),
                project.name);
    if (project.revisions.size() > 1) {
      page_.write(R"( <span class="badge">{}</span>)",
                  html::format_count(project.revisions.size(), "revision"));
    }
    html::write_description(page_, project.path);
    if (!project.problem.empty())
      page_.write(R"(<p class="banner" data-level="warning">{}</p>)", project.problem);
    page_.write_banners(project.name);
    page_.write("</td><td>");
    write_languages(contents);
    if (visit_.site.write_repositories) visit_.site.write_repositories(page_, project);
    page_.write(R"(</td><td class="number">{}</td><td class="number">{}</td><td class="number">)",
                html::format_count(contents.files), html::format_size(contents.bytes));
    html::write_time(page_, project.indexed_at);
    page_.write("</td></tr>");
  }

  Contents count(const store::Project& project) const {
    Contents contents{.files_in_language = std::vector<uint64_t>(catalog_.languages().size())};
    const Range range = catalog_.below(project.path);
    for (store::DocumentId id = range.begin; id < range.end; ++id) {
      const store::Document& document = catalog_.document(id);
      if (document.kind != store::DocumentKind::file || !view_.contains(id)) continue;
      ++contents.files;
      contents.bytes += document.size;
      ++contents.files_in_language[document.language];
    }
    return contents;
  }

  // By share of the files, as a bar and in words.
  void write_languages(const Contents& contents) {
    std::vector<std::pair<uint64_t, std::string_view>> shares;
    for (size_t i = 0; i < contents.files_in_language.size(); ++i) {
      const uint64_t percent = contents.files_in_language[i] * 100 / std::max<uint64_t>(contents.files, 1);
      if (percent == 0) continue;
      shares.emplace_back(percent, visit_.session.languages().named(catalog_.languages()[i]).title());
    }
    // Ties go by name: the catalog's order of languages depends on hidden projects too.
    std::sort(shares.rbegin(), shares.rend());
    shares.resize(std::min(shares.size(), languages_named));
    page_.write(R"(<svg class="shares" viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">)");
    uint64_t left = 0;
    for (const auto& [percent, title] : shares) {
      page_.write(R"(<rect x="{}" width="{}" height="1"/>)", left, percent);
      left += percent;
    }
    page_.write(R"(</svg><span class="legend">)");
    for (const auto& [percent, title] : shares)
      page_.write("<span>{} <small>{}%</small></span> ", title, percent);
    page_.write("</span>");
  }

  html::Page& page_;
  const Visit& visit_;
  store::View view_;
  const store::Catalog& catalog_;
  std::vector<service::Group> groups_;
  std::vector<std::string> favourites_ = recalled_projects(visit_);
};

}  // namespace

http::Response home_page(const Visit& visit) {
  const config::Display& display = visit.session.config().display;
  service::Selection selection = visit.selection();
  if (selection.projects.empty() && selection.groups.empty() && !visit.request.has_parameter("searchall")) {
    selection.projects = recalled_projects(visit);
    if (selection.projects.empty()) selection.projects = display.default_projects;
  }
  html::Page page = visit.page("");
  write_search_form(page, selection, true);
  if (!html::is_part(visit.request)) page.add_to_search_bar("sort", recalled_order(visit));
  page.write(R"(<div id="search-output"><div class="content"><h1 class="visually-hidden">Projects</h1>)");
  if (!display.notice.empty()) write_markdown(page, display.notice, visit.links);
  write_revision_menu(page, visit, [&](std::string_view name) { return visit.links.at(name).to(""); });
  Overview(page, visit).write();
  page.write("<footer>");
  if (!display.footer.empty()) write_markdown(page, display.footer, visit.links);
  if (visit.site.has_history) page.write(R"(<a href="{}/commits">Search commits</a> )", visit.links.base());
  page.write(
      R"(<a href="{}/status">Index status</a> <a href="{}/help">Queries and keys</a></footer></div></div>)",
      visit.links.base(), visit.links.base());
  return page.finish();
}

}  // namespace descry::web
