#include "web/visit.h"

#include <algorithm>

#include "base/text.h"
#include "service/files.h"
#include "web/web.h"

namespace descry::web {
namespace {

// OpenGrok's bookmarks say `r=unknown` for the file on disk.
std::string_view meant_revision(std::string_view revision) { return revision == "unknown" ? "" : revision; }

// Each value may be several names with commas between, or one name with a comma in it.
std::vector<std::string> names_in(const http::Request& request, std::string_view parameter) {
  std::vector<std::string> names;
  for (const std::string& value : request.all_parameters(parameter)) {
    if (value.empty()) continue;
    names.push_back(value);
    if (value.find(',') == std::string::npos) continue;
    for (const std::string_view name : split(value, ',')) names.emplace_back(name);
  }
  return names;
}

}  // namespace

bool is_indexed_revision(const service::Session& session, std::string_view path, std::string_view revision) {
  if (meant_revision(revision).empty()) return true;
  const auto has_it = [&](const store::Project* project) {
    return std::any_of(project->revisions.begin(), project->revisions.end(),
                       [&](const store::Revision& known) { return known.name == revision; });
  };
  if (const store::Project* project = session.project_of(service::normalize_path(path)))
    return has_it(project);
  const std::vector<const store::Project*> projects = session.view().projects();
  return std::any_of(projects.begin(), projects.end(), has_it);
}

Visit::Visit(const html::Site& site, const routing::Call& call)
    : site(site),
      request(call.request),
      session(call.session),
      path(call.captures.empty() ? "" : service::normalize_path(call.captures[0])),
      revision(meant_revision(request.parameter("r"))),
      links(request.base, revision) {}

html::Page Visit::page(std::string title) const {
  return {site, request, &session, {.title = std::move(title), .revision = revision}};
}

html::Page Visit::path_page(bool is_directory, html::Layout layout) const {
  std::string title(file_name_of(path));
  if (is_directory) title += '/';
  if (!directory_of(path).empty()) title.append(" · ").append(directory_of(path));
  return {site, request, &session, {std::move(title), layout, path, is_directory, revision}};
}

size_t Visit::number(std::string_view name, size_t fallback, size_t most) const {
  const std::optional<int64_t> value = parse_integer(request.parameter(name));
  return value && *value >= 0 ? std::min<size_t>(*value, most) : fallback;
}

service::Selection Visit::selection() const {
  if (request.parameter("searchall") == "true") return {.revision = revision};
  return {names_in(request, "project"), names_in(request, "group"), revision};
}

}  // namespace descry::web
