#include "api/projects.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "api/parameters.h"
#include "base/time_format.h"
#include "history/history.h"
#include "http/json.h"
#include "service/files.h"

namespace descry::api {
namespace {

std::string flag(bool value) { return value ? "true" : "false"; }

// Labelled as JSON, though strings go unquoted: clients use the body as it is.
http::Response property(const http::Pairs& properties, std::string_view name) {
  std::string known;
  for (const auto& [key, value] : properties) {
    if (key == name) return {.content_type = "application/json", .body = value};
    known.append(known.empty() ? "" : ", ").append(key);
  }
  throw Error(ErrorKind::invalid_input, fmt::format("there is no property {}, only: {}", name, known));
}

http::Response names_of(const std::vector<const store::Project*>& projects) {
  http::JsonArray names;
  for (const store::Project* project : projects) {
    if (!project->path.empty()) names.emplace_back(project->name);
  }
  return http::json_response(std::move(names));
}

std::vector<history::RepositoryStatus> captured_repositories(const routing::Call& call) {
  if (find_project(call.session, call.captures[0]) == nullptr) return {};
  return history::repositories(call.session, call.captures[0]);
}

std::string current_version(const history::RepositoryStatus& repository) {
  if (!repository.newest) return {};
  const vcs::Commit& commit = *repository.newest;
  return fmt::format("{} {} {} {}", format_time(commit.commit_time, "%Y-%m-%d %H:%M +0000"),
                     vcs::abbreviate(commit.id), commit.author_name, commit.summary());
}

// The session's groups; and where no rule hides anything, the empty ones too.
std::vector<service::Group> visible_groups(const service::Session& session) {
  std::vector<service::Group> groups = session.groups();
  if (!session.config().access.rules.empty()) return groups;
  for (const config::ProjectGroup& configured : session.config().access.project_groups) {
    const auto is_same = [&](const service::Group& group) { return group.name == configured.name; };
    if (std::none_of(groups.begin(), groups.end(), is_same)) groups.push_back({.name = configured.name});
  }
  return groups;
}

service::Group captured_group(const routing::Call& call) {
  auto group = find_group(call.session, call.captures[0]);
  if (!group) throw Error(ErrorKind::not_found, "no group " + call.captures[0]);
  return std::move(*group);
}

const std::string& captured_pattern(const routing::Call& call) {
  const std::string name = captured_group(call).name;
  const auto& groups = call.session.config().access.project_groups;
  return std::find_if(groups.begin(), groups.end(), [&](const auto& group) { return group.name == name; })
      ->pattern;
}

}  // namespace

const store::Project* find_project(const service::Session& session, std::string_view name) {
  for (const store::Project* project : session.view().projects()) {
    if (project->name == name) return project;
  }
  return nullptr;
}

const store::Project& captured_project(const routing::Call& call) {
  const store::Project* project = find_project(call.session, call.captures[0]);
  if (project == nullptr) throw Error(ErrorKind::not_found, "no project " + call.captures[0]);
  return *project;
}

std::optional<service::Group> find_group(const service::Session& session, std::string_view name) {
  for (service::Group& group : visible_groups(session)) {
    if (group.name == name) return std::move(group);
  }
  return std::nullopt;
}

http::Response project_names(const routing::Call& call) { return names_of(call.session.view().projects()); }

http::Response project_files(const routing::Call& call) {
  const store::Project& project = captured_project(call);
  const store::View view = call.session.view({.projects = {project.name}}).at_revision("");
  const Range documents = view.catalog().below(project.path);
  http::JsonArray paths;
  for (store::DocumentId id = documents.begin; id < documents.end; ++id) {
    if (view.contains(id) && view.catalog().document(id).kind == store::DocumentKind::file) {
      paths.emplace_back("/" + std::string(view.catalog().path(id)));
    }
  }
  return http::json_response(std::move(paths));
}

http::Response project_property(const routing::Call& call) {
  const store::Project& project = captured_project(call);
  return property({{"name", project.name},
                   {"path", "/" + project.path},
                   {"indexed", flag(true)},
                   {"historyEnabled", flag(call.session.config().history.enabled)}},
                  call.captures[1]);
}

http::Response repository_paths(const routing::Call& call) {
  http::JsonArray paths;
  for (const auto& repository : captured_repositories(call)) paths.emplace_back("/" + repository.path);
  return http::json_response(std::move(paths));
}

http::Response repository_types(const routing::Call& call) {
  std::set<std::string> types;
  for (const auto& repository : captured_repositories(call)) types.emplace(vcs::name_of(repository.system));
  return http::json_response(http::to_array({types.begin(), types.end()}));
}

http::Response repository_property(const routing::Call& call) {
  const std::string path = service::normalize_path(call.request.parameter("repository"));
  if (const store::Project* project = call.session.project_of(path)) {
    for (const history::RepositoryStatus& repository : history::repositories(call.session, project->name)) {
      if (repository.path != path) continue;
      return property({{"type", std::string(vcs::name_of(repository.system))},
                       {"branch", repository.facts.branch},
                       {"parent", repository.facts.parent},
                       {"currentVersion", current_version(repository)},
                       {"remote", flag(repository.facts.is_remote)},
                       {"working", flag(repository.problem.empty())},
                       {"historyEnabled", flag(call.session.config().history.enabled)}},
                      call.captures[0]);
    }
  }
  throw Error(ErrorKind::not_found, "no repository /" + path);
}

http::Response group_names(const routing::Call& call) {
  http::JsonArray names;
  for (const service::Group& group : visible_groups(call.session)) names.emplace_back(group.name);
  return http::json_response(std::move(names));
}

http::Response group_projects(const routing::Call& call) { return names_of(captured_group(call).projects); }

http::Response group_pattern(const routing::Call& call) { return http::plain_text(captured_pattern(call)); }

http::Response group_match(const routing::Call& call) {
  return {.status = RE2::FullMatch(call.request.body, captured_pattern(call)) ? 200 : 204};
}

http::Response setting(const routing::Call& call) {
  const config::Config& config = call.session.config();
  return property({{"sourceRoot", call.session.view().snapshot().manifest.source_root},
                   {"dataRoot", call.session.data().path()},
                   {"projectsEnabled", flag(has_projects(call.session))},
                   {"historyEnabled", flag(config.history.enabled)},
                   {"hitsPerPage", std::to_string(config.display.files_per_page)},
                   {"tabSize", std::to_string(config.display.tab_size)}},
                  call.captures[0]);
}

http::Response index_time(const routing::Call& call) {
  // Not the snapshot's time, which would tell when a forbidden project changes.
  int64_t newest = 0;
  for (const store::Project* project : call.session.view().projects()) {
    newest = std::max(newest, project->indexed_at);
  }
  return http::json_response(
      http::text_or_null(newest == 0 ? "" : format_time(newest, "%Y-%m-%dT%H:%M:%S.000+00:00")));
}

}  // namespace descry::api
