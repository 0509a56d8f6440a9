// What history knows of a directory's entries.
#include <algorithm>

#include "base/paths.h"
#include "history/access.h"
#include "history/history.h"

namespace descry::history {
namespace {

// Dating a subdirectory takes a lookup for each file below it.
constexpr uint64_t most_files_looked_up = 10'000;

}  // namespace

Listing list(const service::Session& session, std::string_view directory, std::string_view revision) {
  const Subject subject = Subject::open(session, directory, revision);
  if (!subject.is_directory || subject.revision.empty()) subject.throw_absent();
  std::vector<vcs::Child> children = subject.repository().list(subject.revision, subject.repository_path);
  std::erase_if(children, [&](const vcs::Child& child) {
    const std::string path = join_path(subject.path, child.name);
    return !(child.is_directory ? subject.access.can_list(path) : subject.access.can_read(path));
  });
  if (children.empty()) subject.throw_absent();
  std::sort(children.begin(), children.end(), [](const vcs::Child& left, const vcs::Child& right) {
    return left.is_directory != right.is_directory ? left.is_directory : left.name < right.name;
  });
  return {subject.revision, std::move(children)};
}

std::vector<vcs::Commit> last_commits(const service::Session& session, std::string_view directory,
                                      std::string_view revision,
                                      std::span<const service::DirectoryEntry> entries) {
  std::vector<vcs::Commit> commits(entries.size());
  std::optional<Mount> mount = mounts_of(session).around(directory);
  if (!mount) return commits;
  const Access access(session, std::move(*mount));
  if (access.index() == nullptr) return commits;

  uint64_t files = 0;
  for (const service::DirectoryEntry& entry : entries) files += entry.totals.files;
  std::vector<size_t> positions;
  std::vector<std::string> paths;
  for (size_t i = 0; i < entries.size(); ++i) {
    const std::string path = join_path(directory, entries[i].name);
    if (!access.permits(path)) continue;
    if (!entries[i].file && (files > most_files_looked_up || !access.permits_all_of(path))) continue;
    positions.push_back(i);
    paths.push_back(access.mount().to_repository(path));
  }
  const store::Revision* indexed = indexed_revision(session, directory, revision);
  const std::vector<uint32_t> numbers = access.index()->last_changes(
      paths, access.index()->ancestors(indexed == nullptr ? "" : indexed->commit));
  for (size_t i = 0; i < numbers.size(); ++i) commits[positions[i]] = access.index()->heading(numbers[i]);
  return commits;
}

}  // namespace descry::history
