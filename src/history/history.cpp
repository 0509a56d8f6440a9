#include "history/history.h"

#include <fmt/core.h>

#include "base/paths.h"
#include "history/caches.h"

namespace descry::history {
namespace {

constexpr size_t cache_bytes = size_t{32} << 20;
constexpr size_t bytes_per_name = 128;  // About what a commit's or a tag's short strings take.

size_t bytes_in(const std::vector<vcs::Commit>& commits) {
  size_t bytes = commits.size() * (sizeof(vcs::Commit) + sizeof(vcs::Change) + 2 * bytes_per_name);
  for (const vcs::Commit& commit : commits) bytes += commit.message.size();
  return bytes;
}

}  // namespace

History::Caches::Caches()
    : file_logs(cache_bytes, bytes_in),
      tags(cache_bytes / 8, [](const auto& all) { return all.size() * (sizeof(vcs::Tag) + bytes_per_name); }),
      blames(cache_bytes,
             [](const auto& blame) {
               return bytes_in(blame.origins) + blame.lines.size() * sizeof(vcs::Blame::Line);
             }),
      registries(cache_bytes / 8, [](const auto& registry) { return registry.size() * bytes_per_name; }) {}

std::shared_ptr<const std::vector<vcs::Commit>> History::Caches::file_log(const Subject& file) {
  return file_logs.get(file.cache_key(), [&] {
    std::vector<vcs::Commit> commits;
    if (file.revision.empty()) return commits;
    file.repository().file_log(file.revision, file.repository_path, [&](vcs::Commit& commit) {
      file.access.session().cancellation().check();
      commits.push_back(std::move(commit));
      return true;
    });
    return commits;
  });
}

std::shared_ptr<const std::vector<vcs::Tag>> History::Caches::tags_of(const Subject& subject) {
  const auto ask = [&] { return subject.repository().tags(subject.revision, subject.repository_path); };
  const std::string state = subject.repository().tag_state(subject.repository_path);
  if (state.empty()) return std::make_shared<const std::vector<vcs::Tag>>(ask());
  return tags.get(fmt::format("{} {} {}", subject.revision, subject.checkout.epoch, state), ask);
}

std::shared_ptr<const Registry> History::Caches::registry(const store::DataDirectory& data) {
  const fs::path file = registry_file(data);
  std::error_code absent;
  const fs::file_time_type written = fs::last_write_time(file, absent);
  return registries.get(fmt::format("{} {}", written.time_since_epoch().count(), file.native()),
                        [&] { return read_registry(data); });
}

History::History() : caches_(std::make_unique<Caches>()) {}
History::~History() = default;

bool History::has_history(const service::Session& session, std::string_view path) const {
  return has_history(session)(path);
}

std::function<bool(std::string_view)> History::has_history(const service::Session& session) const {
  return [&session, registry = caches_->registry(session.data())](std::string_view path) {
    path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
    return covering(*registry, path) != registry->end() && is_switched_on(session.config().history, path) &&
           (path.empty() || session.project_of(path) != nullptr);
  };
}

bool History::holds_repositories(const service::Session& session, std::string_view directory) const {
  const std::shared_ptr<const Registry> registry = caches_->registry(session.data());
  const std::vector<const store::Project*> projects = session.view().projects();
  for (auto entry = registry->lower_bound(directory);
       entry != registry->end() && entry->first.starts_with(directory); ++entry) {
    if (!entry->second.is_excluded && is_within(entry->first, directory) &&
        holds_files_of(*registry, entry->first, projects)) {
      return true;
    }
  }
  return false;
}

size_t History::clear_caches() const {
  caches_->tags.clear();
  return caches_->file_logs.clear() + caches_->blames.clear();
}

}  // namespace descry::history
