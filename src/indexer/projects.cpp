#include "indexer/projects.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/hash.h"
#include "base/paths.h"
#include "content/encoding.h"
#include "mirrors/mirrors.h"

namespace descry::indexer {
namespace {

// Raised when a release would store something else for the same file, so that it is read again.
constexpr uint64_t analysis_version = 1;

void add_directories(const config::Config& config, const store::DataDirectory& data,
                     std::vector<config::Project>& projects, std::vector<Problem>& problems) {
  const std::string root = config.source_root;
  const FileSelection selection(root, {&config.indexing.files});
  const size_t configured = projects.size();
  std::error_code failure;
  for (const fs::directory_entry& entry : fs::directory_iterator(root, failure)) {
    const std::string name = entry.path().filename();
    const auto claims_it = [&](const config::Project& project) { return project.path == name; };
    const auto has_its_name = [&](const config::Project& project) { return project.name == name; };
    const std::span<const config::Project> earlier = std::span(projects).first(configured);
    const bool is_directory = entry.is_directory(failure);
    if (name.starts_with('.') || entry.path() == data.path() ||
        std::any_of(earlier.begin(), earlier.end(), claims_it) ||
        !selection.takes(name, is_directory ? EntryType::directory : EntryType::file)) {
      continue;
    }
    if (!is_directory) {
      problems.push_back({name, "not in any project"});
    } else if (std::any_of(earlier.begin(), earlier.end(), has_its_name)) {
      problems.push_back({name, "a configured project has its name"});
    } else {
      projects.push_back({.name = name, .path = name});
    }
  }
}

std::optional<vcs::Location> repository_of(const config::Project& project, const fs::path& root) {
  const fs::path directory = project.path.empty() ? root : root / project.path;
  std::error_code missing;
  if (fs::is_symlink(directory, missing) && !fs::exists(directory / ".git", missing)) return std::nullopt;
  const std::optional<vcs::Location> location = vcs::repository_at(directory);
  const bool is_read =
      location && location->system == vcs::System::git && (location->bare || !project.revisions.empty());
  return is_read ? location : std::nullopt;
}

}  // namespace

uint64_t reading_fingerprint(const config::Config& config, const lang::Languages& languages) {
  uint64_t fingerprint = analysis_version;
  for (const lang::Language* language : languages.all())
    fingerprint = hash64(language->name(), fingerprint ^ language->fingerprint());
  for (const lang::LanguageSetting& language : config.languages) {
    fingerprint = hash64(language.name, fingerprint);
    for (const std::string& extension : language.extensions)
      fingerprint = hash64("." + extension, fingerprint);
    for (const std::string& name : language.file_names) fingerprint = hash64(name, fingerprint);
  }
  return fingerprint;
}

std::vector<ProjectSource> find_projects(const config::Config& config, const lang::Languages& languages,
                                         const store::DataDirectory& data, std::vector<Problem>& problems) {
  const config::Indexing& indexing = config.indexing;
  std::vector<config::Project> projects = indexing.projects;
  std::erase_if(projects, [](const config::Project& project) { return !project.url.empty(); });
  const mirrors::Remotes remotes = mirrors::known_remotes(data, indexing);
  std::map<std::string_view, const mirrors::RemoteProject*> remote_by_name;
  for (const mirrors::RemoteProject& remote : remotes.projects) {
    projects.push_back(remote.settings);
    remote_by_name[remote.settings.name] = &remote;
  }
  for (const auto& [organization, problem] : remotes.problems) problems.push_back({organization, problem});
  if (indexing.directories_are_projects.value_or(false)) {
    add_directories(config, data, projects, problems);
  } else if (projects.empty() && !indexing.has_remotes()) {
    projects.push_back({.name = config.source_root.has_filename() ? config.source_root.filename() : "root"});
  }
  std::sort(projects.begin(), projects.end(),
            [](const auto& left, const auto& right) { return left.name < right.name; });

  const uint64_t fingerprint = reading_fingerprint(config, languages);
  std::vector<ProjectSource> sources;
  for (config::Project& project : projects) {
    if (project.encoding.empty()) project.encoding = indexing.encoding;
    if (!project.encoding.empty() && !content::is_known_encoding(project.encoding)) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("\"{}\" is not a known encoding; try a name such as windows-1252 or Shift_JIS",
                              project.encoding));
    }
    if (project.revisions.empty())
      project.revisions = indexing.revisions.value_or(std::vector<std::string>());
    for (std::string& kept : project.files.keep) kept = join_path(project.path, kept);

    ProjectSource source{.settings = project,
                         .selection = FileSelection(config.source_root, {&indexing.files, &project.files}),
                         .fingerprint = hash64(project.encoding + '/' + project.path, fingerprint)};
    if (const auto remote = remote_by_name.find(project.name); remote != remote_by_name.end()) {
      source.repository = {.root = remote->second->copy, .bare = true};
      source.fetch_problem = remote->second->problem;
    } else {
      source.repository = repository_of(project, config.source_root);
    }
    for (const config::Project& other : indexing.projects) {
      if (other.path != project.path && is_within(other.path, project.path))
        source.inner_projects.push_back(other.path);
    }
    if (!project.revisions.empty() && !source.repository) {
      problems.push_back({project.path, "not the top of a Git repository, so it has no revisions"});
    }
    sources.push_back(std::move(source));
  }
  return sources;
}

}  // namespace descry::indexer
