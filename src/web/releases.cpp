#include "web/releases.h"

#include <set>

#include "html/badges.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "syntax/parser.h"
#include "syntax/printer.h"
#include "web/siblings.h"

namespace descry::web {
namespace {

struct Release {
  const store::Project* project;
  uint32_t revision;
  auto operator<=>(const Release&) const = default;
};

std::vector<Release> releases_around(const Visit& visit, const service::File& file) {
  std::vector<Release> releases;
  for (const service::File& version : versions_in_projects(visit.session, file)) {
    const store::Project& project = version.project();
    const size_t count = &project == &file.project() ? project.revisions.size() : 1;
    for (uint32_t revision = 0; revision < count; ++revision) releases.push_back({&project, revision});
  }
  return releases;
}

std::set<Release> releases_defining(const Visit& visit, const std::string& name,
                                    std::span<const Release> among) {
  service::Selection selection;
  for (const Release& release : among) {
    if (release.revision == 0) selection.projects.push_back(release.project->name);
  }
  const syntax::Query query = syntax::parse({.line = syntax::field_term(syntax::Field::defs, name) +
                                                     " rev:* -kind:local -kind:argument"})
                                  .query;
  const store::Catalog& catalog = visit.session.view().catalog();
  std::set<Release> found;
  visit.session.search(query, selection)
      .rank(query::Order::path, 0, 0)
      .documents.for_each([&](store::DocumentId id) {
        for (const uint32_t revision : catalog.revision_set(id).revisions)
          found.insert({&catalog.project(id), revision});
      });
  return found;
}

}  // namespace

void write_releases(html::Page& page, const Visit& visit, const navigation::Symbol& symbol) {
  if (lang::is_local(symbol.kind) || symbol.kind == lang::Kind::declaration) return;
  const service::File file =
      service::open_file(visit.session, symbol.position.path, symbol.position.revision);
  const std::vector<Release> releases = releases_around(visit, file);
  if (releases.size() < 2) return;
  const std::string name = navigation::qualified_name(symbol);
  const std::set<Release> defining = releases_defining(visit, name, releases);

  const auto badge_for = [&](const Release& release) {
    const store::Project& project = *release.project;
    const store::Revision& revision = project.revisions[release.revision];
    const bool is_own = &project == &file.project();
    const html::Links links = visit.links.at(html::parameter_of(project, revision));
    return html::Badge{
        is_own && project.revisions.size() > 1 ? html::title_of(revision) : project.name,
        links.to("symbol", {{"name", name}, {"project", project.path.empty() ? "" : project.name}}),
        is_own && (links.revision() == visit.revision || revision.name == visit.revision)};
  };
  for (const bool is_defined : {true, false}) {
    std::vector<Release> some = releases;
    std::erase_if(some, [&](const Release& release) { return defining.contains(release) != is_defined; });
    if (some.empty()) continue;
    page.write(R"(<div class="releases"><span class="muted">{}</span>)",
               is_defined ? "Defined in" : "Not in");
    html::write_badges(page, some.size(), [&](size_t i) { return badge_for(some[i]); });
    page.write("</div>");
  }
}

}  // namespace descry::web
