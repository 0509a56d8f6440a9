#include "html/path_bar.h"

#include "base/text.h"
#include "service/files.h"

namespace descry::html {
namespace {

Links links_of(const Page& page, const PathBar& bar) {
  return bar.commit.empty() ? page.links() : page.links().at(bar.commit);
}

// Inside the project, it stays at the commit being shown.
void write_breadcrumb(Page& page, const Links& at_commit) {
  const std::string_view path = page.options().path;
  const store::Project* project = page.session().project_of(path);
  const auto links_to = [&](std::string_view prefix) -> const Links& {
    return project != nullptr && prefix.size() >= project->path.size() ? at_commit : page.links();
  };
  page.write(R"(<h1 id="Masthead"><a href="{}" aria-label="Top directory" data-name="{}">/</a>)",
             links_to("").directory(""), project != nullptr && project->path.empty() ? project->name : "");
  size_t end = 0;
  for (const std::string_view name : split(path, '/')) {
    const std::string_view prefix = path.substr(0, end += name.size());
    if (end++ < path.size() || page.options().is_directory) {
      page.write(R"(<a href="{}">{}</a>/<wbr>)", links_to(prefix).directory(prefix), name);
    } else {
      page.write(R"(<a href="{}">{}</a>)", at_commit.file(prefix), name);
    }
  }
  page.write("</h1>");
}

bool exists_at(const Page& page, std::string_view revision) {
  const PageOptions& options = page.options();
  return options.is_directory ? service::is_directory(page.session(), options.path, revision)
                              : service::find_file(page.session(), options.path, revision).has_value();
}

// Leads to the same view of the path in each revision, or to the project's top where the path is absent.
void write_revision_switcher(Page& page, const PathBar& bar) {
  const PageOptions& options = page.options();
  const store::Project* project = page.session().project_of(options.path);
  if (project == nullptr || project->revisions.size() < 2) return;
  const std::string route = http::encode_path(page.request().path.substr(1));
  const bool is_portable = bar.current != Tab::none || page.request().path.starts_with("/more/");
  const http::Pairs parameters = with_parameter(page.request().parameters, "r", "");

  std::string_view chosen = options.revision.empty() ? title_of(project->revisions[0]) : options.revision;
  if (!bar.commit.empty()) chosen = bar.commit.substr(0, 12);
  write_menu(page, "Revision", chosen, [&] {
    for (const store::Revision& revision : project->revisions) {
      const Links links = page.links().at(parameter_of(*project, revision));
      const bool exists = exists_at(page, links.revision());
      std::string url = is_portable ? links.to(route, parameters) : links.file(options.path);
      if (!exists) url = links.directory(project->path);
      page.write(R"(<a href="{}"{}>{}{}</a>)", url, current_if(title_of(revision) == chosen),
                 title_of(revision), when(!exists, " <small>absent</small>"));
    }
  });
}

void write_tabs(Page& page, const PathBar& bar) {
  const PageOptions& options = page.options();
  const Links links = links_of(page, bar);
  page.write(R"(<a href="{}"{}>{}</a>)",
             options.is_directory ? links.directory(options.path) : links.file(options.path),
             current_if(bar.current == Tab::source), options.is_directory ? "Files" : "Source");
  if (page.has_history(options.path)) {
    // The whole log, unless the path is known only at that commit.
    const Links& log_links = bar.commit.empty() || exists_at(page, "") ? page.links() : links;
    page.write(R"(<a href="{}" data-key="h"{}>History</a>)", log_links.to_path("history", options.path),
               current_if(bar.current == Tab::history));
    if (!options.is_directory) {
      page.write(R"(<a href="{}" data-key="a" data-keeps-line{}>Annotate</a>)",
                 links.to_path("xref", options.path, {{"a", "true"}}),
                 current_if(bar.current == Tab::annotate));
    }
  }
  if (bar.write_actions) bar.write_actions();
  if (options.is_directory) return;
  page.write(R"(<a href="{}">Raw</a><a href="{}">Download</a>)", links.to_path("raw", options.path),
             links.to_path("download", options.path));
}

}  // namespace

std::string_view title_of(const store::Revision& revision) {
  return revision.name.empty() ? std::string_view("working files") : revision.name;
}

std::string_view parameter_of(const store::Project& project, const store::Revision& revision) {
  return &revision == project.revisions.data() ? std::string_view() : revision.name;
}

void write_menu(Page& page, std::string_view name, std::string_view chosen,
                const std::function<void()>& write_items) {
  page.write(
      R"(<details class="menu"><summary><span class="muted">{}</span> {}</summary><div class="items">)", name,
      chosen);
  write_items();
  page.write("</div></details>");
}

void write_path_bar(Page& page, const PathBar& bar) {
  page.write(R"(<div class="path-bar">)");
  write_breadcrumb(page, links_of(page, bar));
  write_revision_switcher(page, bar);
  if (bar.write_switchers) bar.write_switchers();
  page.write(R"(<nav class="tabs" aria-label="Views">)");
  write_tabs(page, bar);
  page.write("</nav></div>");
}

void write_path_links(Page& page, const Links& links, std::string_view path, bool is_directory) {
  const bool has_history = page.has_history(path);
  if (has_history) page.write(R"(<a href="{}" title="History">H</a> )", links.to_path("history", path));
  if (is_directory) return;
  if (has_history) {
    page.write(R"(<a href="{}" title="Annotate">A</a> )", links.to_path("xref", path, {{"a", "true"}}));
  }
  page.write(R"(<a href="{}" title="Download">D</a>)", links.to_path("download", path));
}

void write_description(Page& page, std::string_view path) {
  const std::string text = page.site().description_of ? page.site().description_of(path) : "";
  if (!text.empty()) page.write(R"( <small class="description">{}</small>)", text);
}

}  // namespace descry::html
