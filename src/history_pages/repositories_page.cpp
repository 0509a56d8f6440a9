// /repositories: where a project's files come from. The home page's script fetches it as a few lines.
#include "base/time_format.h"
#include "history_pages/commit_parts.h"
#include "history_pages/visit.h"
#include "html/format.h"

namespace descry::history_pages {
namespace {

constexpr size_t most_in_brief = 3;

void write_version(html::Page& page, const history::RepositoryStatus& repository) {
  if (!repository.problem.empty()) {
    page.write("No history: {}", repository.problem);
  } else if (const std::optional<vcs::Commit>& commit = repository.newest) {
    page.write(R"(<a class="revision" href="{}">{}</a> {} {})",
               commit_url(page.links(), repository.path, commit->id), vcs::abbreviate(commit->id),
               format_time(commit->commit_time, "%F"), commit->summary());
  }
}

void write_in_brief(html::Page& page, std::string_view project) {
  const std::vector<history::RepositoryStatus> all =
      history::repositories(page.session(), project, most_in_brief);
  for (size_t i = 0; i < std::min(all.size(), most_in_brief); ++i) {
    const history::RepositoryStatus& repository = all[i];
    page.write(R"(<div><a href="{}" title="{}">)",
               page.links().to("repositories", {{"project", std::string(project)}}), repository.facts.parent);
    if (all.size() > 1) page.write("/{} · ", repository.path);
    page.write("{}{}{}</a> · ", name_of(repository.system), html::when(!repository.facts.branch.empty(), " "),
               repository.facts.branch);
    write_version(page, repository);
    page.write("</div>");
  }
  if (all.size() > most_in_brief) {
    page.write(R"(<a href="{}">{} more</a>)",
               page.links().to("repositories", {{"project", std::string(project)}}),
               html::format_count(all.size() - most_in_brief));
  }
}

void write_table(html::Page& page, std::string_view project) {
  const std::vector<history::RepositoryStatus> all = history::repositories(page.session(), project);
  page.write(R"(<div class="content"><h1>Repositories{}{}</h1>)", html::when(!project.empty(), " of "),
             project);
  if (all.empty()) {
    page.write("<p>There are none.</p></div>");
    return;
  }
  page.write(
      R"(<table class="list stacks repositories"><thead><tr><th>Path</th><th>System</th><th>Branch</th>)"
      "<th>Parent</th><th>Current version</th></tr></thead><tbody>");
  for (const history::RepositoryStatus& repository : all) {
    page.write(R"(<tr><td><a href="{}">/{}</a></td><td>{}</td><td>{}</td><td>{}</td><td>)",
               page.links().directory(repository.path), repository.path, name_of(repository.system),
               repository.facts.branch, repository.facts.parent);
    write_version(page, repository);
    page.write("</td></tr>");
  }
  page.write("</tbody></table></div>");
}

}  // namespace

http::Response repositories_page(const Visit& visit) {
  const std::string_view project = visit.request.parameter("project");
  html::Page page = visit.page("Repositories");
  html::is_part(visit.request) ? write_in_brief(page, project) : write_table(page, project);
  return page.finish();
}

}  // namespace descry::history_pages
