#include <algorithm>
#include <unordered_map>

#include "base/paths.h"
#include "history/ancestry.h"
#include "history/commit_words.h"
#include "history/mount.h"
#include "history/registry.h"
#include "history/update.h"

namespace descry::history {
namespace {

using Commits = std::vector<uint32_t>;

// Finds the documents of one repository whose history holds one of some commits.
class DocumentFinder {
 public:
  DocumentFinder(const CommitIndex& index, const Mount& mount, const store::View& view)
      : index_(index), mount_(mount), view_(view), catalog_(view.catalog()) {}

  void add(const Bitset& commits, const Registry& registry, Bitset& documents) {
    if (!commits.any()) return;
    for (const auto& [repository_path, own_commits] : commits_by_path(commits)) {
      const std::optional<std::string> path = mount_.to_source(repository_path);
      if (!path || covering(registry, *path)->first != mount_.path) continue;
      for (store::DocumentId id = catalog_.lower_bound(*path);
           id < catalog_.size() && catalog_.path(id) == *path; ++id) {
        if (view_.contains(id) && has_ancestor_among(id, own_commits)) documents.set(id);
      }
    }
  }

 private:
  // A file inherits the commits of its former names, but never from another project, which may be hidden.
  std::unordered_map<std::string, Commits> commits_by_path(const Bitset& commits) const {
    std::unordered_map<std::string, Commits> by_path;
    index_.for_each_change(commits, [&](uint32_t commit, std::string_view path) {
      by_path[std::string(path)].push_back(commit);
    });
    for (const Rename& rename : index_.renames()) {
      if (!by_path.contains(rename.old_path) || !is_inside_one_project(rename)) continue;
      const Commits& earlier = by_path[rename.old_path];
      Commits& own = by_path[rename.path];
      Commits joined;
      std::set_union(earlier.begin(), std::lower_bound(earlier.begin(), earlier.end(), rename.commit),
                     own.begin(), own.end(), std::back_inserter(joined));
      own = std::move(joined);
    }
    return by_path;
  }

  bool is_inside_one_project(const Rename& rename) const {
    const std::optional<std::string> from = mount_.to_source(rename.old_path);
    const std::optional<std::string> to = mount_.to_source(rename.path);
    return from && to &&
           std::all_of(catalog_.projects().begin(), catalog_.projects().end(), [&](const auto& project) {
             return is_within(*from, project.path) == is_within(*to, project.path);
           });
  }

  bool has_ancestor_among(store::DocumentId id, const Commits& commits) {
    const Bitset& ancestors = ancestry_.of(id);
    return std::any_of(commits.begin(), commits.end(),
                       [&](uint32_t commit) { return ancestors.test(commit); });
  }

  const CommitIndex& index_;
  const Mount& mount_;
  const store::View& view_;
  const store::Catalog& catalog_;
  Ancestry ancestry_{index_, catalog_};
};

Bitset match(const store::DataDirectory& data, const syntax::Term& term, const store::View& view) {
  const Registry registry = read_registry(data);
  const std::vector<const store::Project*> projects = view.projects();
  const config::History defaults;  // The registry holds only what the real settings allow.
  const Mounts mounts(data, view.snapshot(), defaults);
  Bitset documents(view.catalog().size());
  bool has_repository = false;
  std::error_code ignored;
  bool is_pending = !fs::exists(registry_file(data), ignored);
  for (const auto& [path, registration] : registry) {
    if (registration.is_excluded || !holds_files_of(registry, path, projects)) continue;
    has_repository = true;
    is_pending = is_pending || registration.is_pending;
    const std::optional<Mount> mount = mounts.around(path);
    const std::optional<CommitIndex> index = CommitIndex::open(commit_index_file(data, path));
    if (!mount || mount->path != path || !index) continue;
    DocumentFinder(*index, *mount, view)
        .add(commits_matching(*index, term, CommitPart::everything, Bitset::full(index->size())), registry,
             documents);
  }
  if (is_pending)
    throw Error(ErrorKind::unavailable, "history is not indexed yet; try again when indexing has ended");
  if (!has_repository && !projects.empty()) {
    throw Error(ErrorKind::invalid_input,
                "hist: has nothing to search, as no repository with history holds these files");
  }
  return documents;
}

}  // namespace

query::HistoryMatcher matcher(store::DataDirectory data) {
  return [data = std::move(data)](const syntax::Term& term, const store::View& view) {
    return match(data, term, view);
  };
}

std::vector<std::string> gaps(const store::DataDirectory& data, const store::View& view) {
  const Registry registry = read_registry(data);
  const std::vector<const store::Project*> projects = view.projects();
  std::vector<std::string> found;
  for (const auto& [path, registration] : registry) {
    std::string gap = gap_in(path, registration);
    if (!gap.empty() && holds_files_of(registry, path, projects)) found.push_back(std::move(gap));
  }
  return found;
}

}  // namespace descry::history
