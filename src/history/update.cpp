#include "history/update.h"

#include <ctime>

#include "base/parallel.h"
#include "base/paths.h"
#include "history/commit_index.h"
#include "history/mount.h"
#include "history/registry.h"
#include "service/files.h"

namespace descry::history {
namespace {

// So that a server that never answers does not hold up every update.
constexpr int64_t seconds_before_retry = 600;

struct Task {
  Mount mount;
  std::vector<std::string> tips;
  Registration outcome;
  uint64_t commits_added = 0;
};

std::vector<std::string_view> directories_in(const store::Catalog& catalog) {
  std::vector<std::string_view> directories{""};
  std::string_view previous;
  for (store::DocumentId id = 0; id < catalog.size(); ++id) {
    const std::string_view own = directory_of(catalog.path(id));
    // In order of path, a directory's documents stand together.
    for (std::string_view path = own; !is_within(previous, path); path = directory_of(path))
      directories.push_back(path);
    previous = own;
  }
  return directories;
}

std::vector<std::string_view> directories_in(const Registry& registry) {
  std::vector<std::string_view> directories;
  for (const auto& [path, registration] : registry) directories.push_back(path);
  return directories;
}

std::vector<Task> find_repositories(const Mounts& mounts, const store::Catalog& catalog,
                                    std::span<const std::string_view> directories) {
  std::vector<uint8_t> has_marker(directories.size());
  parallel_for(directories.size(),
               [&](size_t at) { has_marker[at] = mounts.has_marker(directories[at]) ? 1 : 0; });
  std::map<std::string, Task> found;
  const auto add = [&](std::string_view directory) -> Task* {
    const std::optional<Mount> mount = mounts.around(directory);
    return mount ? &found.try_emplace(mount->path, Task{*mount}).first->second : nullptr;
  };
  for (size_t at = 0; at < directories.size(); ++at) {
    if (has_marker[at] != 0) add(directories[at]);
  }
  for (const store::Project& project : catalog.projects()) {
    Task* task = add(project.path);
    for (const store::Revision& revision : project.revisions) {
      if (task != nullptr && !revision.commit.empty()) task->tips.push_back(revision.commit);
    }
  }
  std::vector<Task> tasks;
  tasks.reserve(found.size());
  for (auto& [path, task] : found) tasks.push_back(std::move(task));
  return tasks;
}

uint64_t update_or_rebuild(const fs::path& file, const vcs::Repository& repository,
                           const std::vector<std::string>& tips, const Cancellation& cancellation) {
  try {
    return update_commit_index(file, repository, tips, cancellation);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::damaged_index) throw;
    remove_database(file);
    return update_commit_index(file, repository, tips, cancellation);
  }
}

void run(Task& task, const store::DataDirectory& data, const Mounts& mounts,
         const Cancellation& cancellation) {
  if (std::time(nullptr) < task.outcome.retry_at) return;
  task.outcome = {.is_pending = false};
  try {
    task.commits_added = update_or_rebuild(commit_index_file(data, task.mount.path), *mounts.open(task.mount),
                                           task.tips, cancellation);
  } catch (const std::exception& failure) {
    cancellation.check();
    task.outcome.problem = failure.what();
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error != nullptr && error->kind() == ErrorKind::limit_exceeded) {
      task.outcome.problem += "; it is tried again in ten minutes, and [history] time_limit allows it longer";
      task.outcome.retry_at = std::time(nullptr) + seconds_before_retry;
    }
  }
}

FileLock lock_history(const store::DataDirectory& data) {
  std::error_code reported_by_the_lock;
  fs::create_directory(history_folder(data), reported_by_the_lock);
  return FileLock::acquire(history_folder(data) / "update.lock");
}

}  // namespace

Summary update(const store::DataDirectory& data, const config::History& settings,
               const Cancellation& cancellation, Search search) {
  const FileLock lock = lock_history(data);
  const std::shared_ptr<const store::Snapshot> snapshot = data.open();
  const Mounts mounts(data, *snapshot, settings);
  Registry earlier = read_registry(data);
  std::erase_if(earlier, [](const auto& entry) { return entry.second.is_excluded; });
  std::vector<Task> tasks;
  if (settings.enabled) {
    tasks = find_repositories(
        mounts, *snapshot->catalog,
        search == Search::where_known ? directories_in(earlier) : directories_in(*snapshot->catalog));
  }

  Registry registry;
  for (Task& task : tasks) registry[task.mount.path] = task.outcome = earlier[task.mount.path];
  for (const std::string& path : settings.exclude) {
    registry[service::normalize_path(path)] = {.is_pending = false, .is_excluded = true};
  }
  write_registry(data, registry);
  for (const auto& [path, registration] : earlier) {
    if (!registry.contains(path) || registry[path].is_excluded)
      remove_database(commit_index_file(data, path));
  }

  parallel_for(tasks.size(), [&](size_t i) { run(tasks[i], data, mounts, cancellation); });
  Summary summary{.repositories = tasks.size()};
  for (const Task& task : tasks) {
    registry[task.mount.path] = task.outcome;
    summary.commits_added += task.commits_added;
    if (!task.outcome.problem.empty()) summary.problems.push_back({task.mount.path, task.outcome.problem});
  }
  write_registry(data, registry);
  return summary;
}

std::vector<std::string> forget(const store::DataDirectory& data, std::string_view directory) {
  const FileLock lock = lock_history(data);
  Registry registry = read_registry(data);
  std::vector<std::string> paths;
  for (auto& [path, registration] : registry) {
    if (!is_within(path, directory) || registration.is_excluded) continue;
    registration = {};
    paths.push_back(path);
  }
  write_registry(data, registry);
  for (const std::string& path : paths) remove_database(commit_index_file(data, path));
  return paths;
}

}  // namespace descry::history
