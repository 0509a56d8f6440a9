#include "api/api.h"

#include <algorithm>

#include "api/parameters.h"
#include "api/projects.h"
#include "api/search.h"
#include "api/webhooks.h"
#include "history/update.h"
#include "http/json.h"
#include "http/refusal.h"

namespace descry::api {
namespace {

using routing::Call;

constexpr std::string_view base = "/api/v1/";

constexpr std::string_view description =
#include "openapi.inc"
    ;

http::Response describe_api(const Call& call) {
  http::Json document = http::parse_json(description);
  document.at("servers").at(0).at("url") = call.request.base + "/api/v1";
  return http::json_response(document);
}

http::Response version(const Call& /*call*/) { return http::plain_text(DESCRY_VERSION " (descry)"); }

// Suggestions come from the live index.
http::Response nothing_to_rebuild(const Call& /*call*/) { return {.status = 204}; }

http::Response no_java_settings(const Call& /*call*/) {
  throw http::Refusal(501, "descry's settings are a TOML file: edit it, and the server reads it again");
}

// Whether it is a project, or would be one after an update.
bool could_be_indexed(const service::Session& session, const std::string& name) {
  const auto& configured = session.config().indexing.projects;
  if (find_project(session, name) != nullptr ||
      std::any_of(configured.begin(), configured.end(),
                  [&](const auto& project) { return project.name == name; })) {
    return true;
  }
  std::error_code missing;
  return !name.empty() && !name.starts_with('.') && name.find('/') == std::string::npos &&
         fs::is_directory(session.view().snapshot().manifest.source_root / name, missing);
}

std::string permitted_name(const service::Session& session, std::string name) {
  if (!session.may_read(name) || !could_be_indexed(session, name)) {
    throw Error(ErrorKind::not_found, "no project " + name);
  }
  return name;
}

std::vector<std::string> repository_paths_of(const Call& call) {
  std::vector<std::string> paths;
  for (const auto& repository : history::repositories(call.session, captured_project(call).name)) {
    paths.push_back("/" + repository.path);
  }
  return paths;
}

}  // namespace

std::vector<routing::Route> Api::routes() {
  std::vector<routing::Route> all = reader_routes();
  for (routing::Route& route : admin_routes()) {
    route.audience = routing::Audience::admin;
    all.push_back(std::move(route));
  }
  for (routing::Route& route : all) route.pattern.insert(0, base);
  return all;
}

std::vector<routing::OpenRoute> Api::open_routes() const {
  std::vector<routing::OpenRoute> all = webhook_routes(upkeep_);
  all.push_back({"GET", "/api/v1/system/ping",
                 [](const http::Request&, const config::Server&) { return http::Response(); }});
  return all;
}

std::vector<routing::Route> Api::reader_routes() const {
  return {
      {"GET", "search", search},
      {"GET", "suggest", suggest},
      {"GET", "suggest/config", suggester_settings},
      {"GET", "file/content", file_content},
      {"GET", "file/genre", file_genre},
      {"GET", "file/defs", file_definitions},
      {"GET", "list", [this](const Call& call) { return listing(call, descriptions_); }},
      {"GET", "history", [this](const Call& call) { return log(call, history_); }},
      {"GET", "annotation", [this](const Call& call) { return annotation(call, history_); }},
      {"GET", "projects", std::bind_front(&Api::known_projects, this)},
      {"GET", "projects/indexed", project_names},
      {"GET", "groups", group_names},
      {"GET", "system/indextime", index_time},
      {"GET", "system/version", version},
      {"GET", "openapi.json", describe_api},
  };
}

std::vector<routing::Route> Api::admin_routes() {
  return {
      {"POST", "update", std::bind_front(&Api::update, this)},
      {"POST", "projects", std::bind_front(&Api::add_project, this)},
      {"DELETE", "projects/{project}", std::bind_front(&Api::remove_project, this)},
      {"DELETE", "projects/{project}/data", std::bind_front(&Api::clear_project, this)},
      {"DELETE", "projects/{project}/historycache", std::bind_front(&Api::clear_history, this)},
      {"DELETE", "projects/{project}/annotationcache", std::bind_front(&Api::clear_annotations, this)},
      {"PUT", "projects/{project}/indexed", std::bind_front(&Api::mark_indexed, this)},
      {"GET", "projects/{project}/property/{field}", project_property},
      {"GET", "projects/{project}/repositories", repository_paths},
      {"GET", "projects/{project}/repositories/type", repository_types},
      {"GET", "projects/{project}/files", project_files},
      {"GET", "repositories/property/{field}", repository_property},
      {"GET", "groups/{group}/allprojects", group_projects},
      {"GET", "groups/{group}/pattern", group_pattern},
      {"POST", "groups/{group}/match", group_match},
      {"GET", "messages", std::bind_front(&Messages::get, &messages_)},
      {"POST", "messages", std::bind_front(&Messages::post, &messages_)},
      {"DELETE", "messages", std::bind_front(&Messages::remove, &messages_)},
      {"GET", "status/{id}", std::bind_front(&Tasks::status, &tasks_)},
      {"DELETE", "status/{id}", std::bind_front(&Tasks::forget, &tasks_)},
      {"GET", "configuration/{field}", setting},
      {"GET", "configuration", no_java_settings},
      {"PUT", "configuration", no_java_settings},
      {"PUT", "configuration/{field}", no_java_settings},
      {"PUT", "projects/{project}/property/{field}", no_java_settings},
      {"PUT", "suggest/rebuild", nothing_to_rebuild},
      {"PUT", "suggest/rebuild/{project}", nothing_to_rebuild},
      {"PUT", "system/includes/reload",
       [this](const Call&) {
         upkeep_.reload_configuration();
         return http::Response{.status = 204};
       }},
      {"POST", "system/pathdesc",
       [this](const Call& call) {
         descriptions_.replace(call.request.body);
         return http::Response{.status = 204};
       }},
  };
}

std::set<std::string> Api::cleared_projects(const service::Session& session) const {
  std::unique_lock lock(mutex_);
  std::set<std::string> names = cleared_;
  lock.unlock();
  std::erase_if(names, [&](const std::string& name) {
    return !session.may_read(name) || !could_be_indexed(session, name);
  });
  return names;
}

http::Response Api::known_projects(const Call& call) const {
  std::set<std::string> names = cleared_projects(call.session);
  for (const store::Project* project : call.session.view().projects()) {
    if (!project->path.empty()) names.insert(project->name);
  }
  return http::json_response(http::to_array({names.begin(), names.end()}));
}

http::Response Api::start_update(const Call& call, std::vector<std::string> projects, int status) {
  return tasks_.start(call, [this, projects = std::move(projects), status] {
    upkeep_.update(projects);
    return http::Response{.status = status};
  });
}

http::Response Api::update(const Call& call) {
  std::vector<std::string> projects;
  for (const std::string& name : call.request.all_parameters("projects")) {
    projects.push_back(permitted_name(call.session, name));
  }
  return start_update(call, std::move(projects), 204);
}

http::Response Api::add_project(const Call& call) {
  return start_update(call, {permitted_name(call.session, std::string(trim(call.request.body)))}, 201);
}

http::Response Api::mark_indexed(const Call& call) {
  return start_update(call, {permitted_name(call.session, call.captures[0])}, 200);
}

// An update drops the commit indexes of the repositories that it no longer finds.
http::Response Api::remove_project(const Call& call) {
  const std::string name = cleared_projects(call.session).contains(call.captures[0])
                               ? call.captures[0]
                               : captured_project(call).name;
  return tasks_.start(call, [this, name] {
    upkeep_.withdraw(name);
    const std::scoped_lock lock(mutex_);
    cleared_.erase(name);
    return http::Response{.status = 204};
  });
}

http::Response Api::clear_project(const Call& call) {
  if (!has_projects(call.session)) throw Error(ErrorKind::not_found, "no project " + call.captures[0]);
  return tasks_.start(call, [this, data = call.session.data(), project = captured_project(call)] {
    {
      const std::scoped_lock lock(mutex_);
      cleared_.insert(project.name);
    }
    history::forget(data, project.path);
    history_.clear_caches();
    upkeep_.clear(project.name);
    return http::Response{.status = 204};
  });
}

http::Response Api::clear_history(const Call& call) {
  const std::vector<std::string> paths = repository_paths_of(call);
  if (paths.empty()) return {.status = 204};
  return tasks_.start(call,
                      [this, paths, data = call.session.data(), directory = captured_project(call).path] {
                        history::forget(data, directory);
                        history_.clear_caches();
                        return http::json_response(http::to_array(paths));
                      });
}

http::Response Api::clear_annotations(const Call& call) {
  const std::vector<std::string> paths = repository_paths_of(call);
  if (paths.empty()) return {.status = 204};
  return tasks_.start(call, [this, paths] {
    history_.clear_caches();
    return http::json_response(http::to_array(paths));
  });
}

}  // namespace descry::api
