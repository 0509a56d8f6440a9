#include "web/siblings.h"

#include <set>
#include <tuple>
#include "html/path_bar.h"

namespace descry::web {
namespace {

std::string_view path_below(const store::Project& project, std::string_view path) {
  return path.substr(project.path.empty() ? 0 : std::min(project.path.size() + 1, path.size()));
}

}  // namespace

std::string_view path_in_project(const service::File& file) {
  return path_below(file.project(), file.path());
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

void write_directory_switcher(html::Page& page) {
  const store::Project* own = page.session().project_of(page.options().path);
  if (own == nullptr) return;
  const std::string inner(path_below(*own, page.options().path));
  std::vector<const store::Project*> holders = page.session().view().projects();
  std::erase_if(holders, [&](const store::Project* project) {
    return project != own && !service::is_directory(page.session(), project->path + '/' + inner);
  });
  if (holders.size() < 2) return;
  html::write_menu(page, "Project", own->name, [&] {
    for (const store::Project* project : holders) {
      const html::Links links = project == own ? page.links() : page.links().at("");
      page.write(R"(<a href="{}"{}>{}</a>)",
                 links.directory(service::normalize_path(project->path + '/' + inner)),
                 html::current_if(project == own), project->name);
    }
  });
}

std::vector<service::File> copies_among(const service::Session& session, const service::File& file,
                                        const Bitset& matches) {
  std::vector<service::File> copies;
  if (file.blob() == nullptr) return copies;
  for (const store::DocumentId id : session.view().catalog().documents_of(file.document().address)) {
    if (id == file.id() || !matches.test(id)) continue;
    const service::File other(session, id);
    if (path_in_project(other) == path_in_project(file)) copies.push_back(other);
  }
  return copies;
}

std::vector<store::DocumentId> without_copies(const service::Session& session,
                                              std::vector<store::DocumentId> documents) {
  const store::Catalog& catalog = session.view().catalog();
  std::set<std::tuple<uint32_t, uint32_t, std::string_view>> seen;
  std::erase_if(documents, [&](store::DocumentId id) {
    const store::Document& document = catalog.document(id);
    const store::BlobAddress blob = document.address;
    return document.kind == store::DocumentKind::file && catalog.documents_of(blob).size() > 1 &&
           !seen.emplace(blob.segment, blob.blob, path_below(catalog.project(id), catalog.path(id))).second;
  });
  return documents;
}

}  // namespace descry::web
