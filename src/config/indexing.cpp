#include "config/indexing.h"

#include <algorithm>

namespace descry::config {
namespace {

FileSelection read_selection(Table& table) {
  FileSelection files;
  table.read("ignore", files.ignore);
  table.read("include", files.include);
  table.read("keep", files.keep);
  return files;
}

Project read_project(Table& table) {
  Project project{.name = table.require("name")};
  project.path = project.name;
  table.read("path", project.path);
  project.path = fs::path(project.path).lexically_normal();
  if (project.path.ends_with('/')) project.path.pop_back();
  if (project.path.starts_with('/') || project.path == "." || (project.path + '/').starts_with("../")) {
    table.refuse("path", "must be a directory below the source root, and relative to it");
  }
  const bool is_remote = table.read("url", project.url);
  if (is_remote && (project.path != project.name || project.name.find('/') != std::string::npos)) {
    table.refuse("url", "needs a name without slashes, and no path");
  }
  table.read("token", project.token);
  table.read("encoding", project.encoding);
  table.read("revisions", project.revisions);
  project.files = read_selection(table);
  return project;
}

Organization read_organization(Table& table, Organization::Forge forge) {
  const bool is_github = forge == Organization::Forge::github;
  Organization organization{.forge = forge,
                            .name = table.require(is_github ? "organization" : "group"),
                            .api = is_github ? "https://api.github.com" : "https://gitlab.com/api/v4"};
  table.read("api", organization.api);
  if (organization.api.ends_with('/')) organization.api.pop_back();
  if (!organization.api.starts_with("https://") && !organization.api.starts_with("http://127.0.0.1:")) {
    table.refuse("api", "must start with https://");
  }
  if (organization.api.find('@') != std::string::npos)
    table.refuse("api", "must not hold a password; give a token");
  table.read("token", organization.token);
  table.read("prefix", organization.prefix);
  table.read("revisions", organization.revisions);
  return organization;
}

}  // namespace

bool Indexing::has_remotes() const {
  const auto is_remote = [](const Project& project) { return !project.url.empty(); };
  return !organizations.empty() || std::any_of(projects.begin(), projects.end(), is_remote);
}

Indexing read_indexing(Table& top) {
  Indexing indexing;
  top.table("index", [&](Table& table) {
    if (bool projects = false; table.read("projects", projects)) indexing.directories_are_projects = projects;
    if (std::vector<std::string> globs; table.read("revisions", globs)) indexing.revisions = globs;
    indexing.files = read_selection(table);
    table.read("symlink_targets", indexing.symlink_targets);
    table.read("encoding", indexing.encoding);
    table.read("ctags", indexing.ctags);
    table.read("fetch_minutes", indexing.fetch_minutes, 1, 525600);
    table.read("threads", indexing.threads, 1, 1024);
  });
  top.tables("project", [&](Table& table) {
    Project project = read_project(table);
    const auto clashes = [&](const Project& other) {
      return other.name == project.name || other.path == project.path;
    };
    if (std::any_of(indexing.projects.begin(), indexing.projects.end(), clashes)) {
      table.refuse("name", "or its path belongs to an earlier project");
    }
    indexing.projects.push_back(std::move(project));
  });
  top.tables("github", [&](Table& table) {
    indexing.organizations.push_back(read_organization(table, Organization::Forge::github));
  });
  top.tables("gitlab", [&](Table& table) {
    indexing.organizations.push_back(read_organization(table, Organization::Forge::gitlab));
  });
  return indexing;
}

}  // namespace descry::config
