// How fresh each project is, and what the index left out, and why.
#include <algorithm>

#include "html/badges.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "web/pager.h"
#include "web/result_table.h"

namespace descry::web {
namespace {

constexpr size_t problems_per_page = 200;

void write_projects(html::Page& page) {
  page.write(R"(<table class="list stacks"><thead><tr><th>Project</th><th>Revisions</th><th>State</th>)"
             R"(<th class="number">Indexed</th></tr></thead><tbody>)");
  for (const store::Project* project : page.session().view().projects()) {
    page.write("<tr><td>{}</td><td>", project->name);
    html::write_badges(page, project->revisions.size(), [&](size_t i) {
      const store::Revision& revision = project->revisions[i];
      return html::Badge{html::title_of(revision),
                         page.links().at(html::parameter_of(*project, revision)).directory(project->path)};
    });
    page.write(R"(</td><td>{}{}</td><td class="number">)", project->problem,
               html::when(project->problem.empty(), "Indexed"));
    html::write_time(page, project->indexed_at);
    page.write("</td></tr>");
  }
  page.write("</tbody></table>");
}

void write_problems(html::Page& page, const Visit& visit) {
  const store::View& view = visit.session.view();
  std::vector<store::DocumentId> problems;
  for (const store::DocumentId id : view.catalog().with_problems()) {
    if (view.contains(id)) problems.push_back(id);
  }
  page.write("<h2>Skipped, or indexed in part</h2>");
  if (problems.empty()) {
    page.write("<p>Nothing.</p>");
    return;
  }
  const Paging paging{visit.number("start", 0, problems.size()), problems_per_page, problems.size()};
  page.write(R"(<table class="list stacks"><thead><tr><th>{}</th><th>Reason</th></tr></thead><tbody>)",
             html::format_count(problems.size(), "path"));
  for (size_t i = paging.first; i < std::min(paging.total, paging.first + paging.size); ++i) {
    const std::string_view path = view.catalog().path(problems[i]);
    page.write(R"(<tr><td><a href="{}">{}</a></td><td>{}</td></tr>)",
               links_to(visit, {}, problems[i]).file(path), path, view.catalog().note(problems[i]));
  }
  page.write("</tbody></table>");
  write_pager(page, paging,
              [&](size_t first) { return visit.links.to("status", {{"start", std::to_string(first)}}); });
}

}  // namespace

http::Response status_page(const Visit& visit) {
  html::Page page = visit.page("Index status");
  page.write(R"(<div class="content"><h1>Index status</h1>)");
  write_projects(page);
  write_problems(page, visit);
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::web
