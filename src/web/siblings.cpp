#include "web/siblings.h"

#include "html/path_bar.h"

namespace descry::web {

std::string_view path_in_project(const service::File& file) {
  const std::string& top = file.project().path;
  return file.path().substr(top.empty() ? 0 : std::min(top.size() + 1, file.path().size()));
}

bool has_same_content(const service::File& one, const service::File& other) {
  return one.document().kind == store::DocumentKind::file &&
         other.document().kind == store::DocumentKind::file &&
         one.document().address == other.document().address;
}

std::vector<service::File> versions_in_projects(const service::Session& session, const service::File& file) {
  const store::View defaults = session.view().at_revision("");
  std::vector<service::File> versions;
  for (const store::Project* project : defaults.projects()) {
    if (project == &file.project()) {
      versions.push_back(file);
    } else if (const auto id = defaults.find(project->path + '/' + std::string(path_in_project(file)))) {
      versions.emplace_back(session, *id);
    }
  }
  return versions;
}

void write_sibling_switcher(html::Page& page, const service::File& file,
                            std::span<const service::File> versions) {
  if (versions.size() < 2) return;
  html::write_menu(page, "Project", file.project().name, [&] {
    for (const service::File& version : versions) {
      const bool is_shown = version.id() == file.id();
      const html::Links links = is_shown ? page.links() : page.links().at("");
      page.write(R"(<a href="{}" data-keeps-line{}>{}{}</a>)", links.file(version.path()),
                 html::current_if(is_shown), version.project().name,
                 html::when(is_shown, "",
                            html::when(has_same_content(version, file), " <small>identical</small>",
                                       " <small>differs</small>")));
    }
  });
}

}  // namespace descry::web
