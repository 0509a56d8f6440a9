#include "indexer/project_listing.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/paths.h"
#include "indexer/git_listing.h"

namespace descry::indexer {
namespace {

bool by_path(const Entry& left, const Entry& right) { return left.path < right.path; }

// The changed paths inside the project, without those that another covers. Nothing if all of it may have
// changed.
std::optional<std::vector<std::string>> changes_in(const store::Project& project,
                                                   const UpdateOptions& options) {
  if (!options.changed_paths || !project.problem.empty()) return std::nullopt;
  std::vector<std::string> paths;
  for (const std::string& path : *options.changed_paths) {
    if (is_within(project.path, path)) return std::nullopt;
    if (is_within(path, project.path)) paths.push_back(path);
  }
  std::erase_if(paths, [&](const std::string& path) {
    return std::any_of(options.changed_paths->begin(), options.changed_paths->end(),
                       [&](const std::string& other) { return other != path && is_within(path, other); });
  });
  return paths;
}

std::vector<Entry> rescan(const std::vector<std::string>& changes, const TreeScanner& scanner,
                          const ProjectSource& source, const store::Project& before,
                          const PreviousIndex& previous) {
  const store::Catalog& catalog = *previous.catalog();
  Bitset changed(catalog.size());
  std::vector<Entry> found;
  for (const std::string& path : changes) {
    const auto holds_it = [&](const std::string& inner) { return is_within(path, inner); };
    if (std::any_of(source.inner_projects.begin(), source.inner_projects.end(), holds_it)) continue;
    const Range below = catalog.below(path);
    changed.set_range(below.begin, below.end);
    changed.set_range(catalog.lower_bound(path), catalog.lower_bound(path + '\0'));
    std::vector<Entry> part = scanner.scan(path);
    std::move(part.begin(), part.end(), std::back_inserter(found));
  }
  std::sort(found.begin(), found.end(), by_path);

  std::vector<Entry> entries;
  entries.reserve(catalog.below(before.path).size() + found.size());
  auto next = found.begin();
  previous.for_each_document(before, [&](store::DocumentId id) {
    if (changed.test(id) || catalog.revision_set(id).revisions.front() != 0) return;
    while (next != found.end() && next->path < catalog.path(id)) entries.push_back(std::move(*next++));
    Entry& entry = entries.emplace_back(previous.entry(id));
    entry.record.revision_set = 0;
    entry.record.object_stamp = 0;
  });
  std::move(next, found.end(), std::back_inserter(entries));
  return entries;
}

std::vector<Entry> files_on_disk(const ProjectSource& source, const store::Project* before,
                                 const PreviousIndex& previous, const ScanContext& context) {
  const fs::path directory = context.config.source_root / source.settings.path;
  const TreeScanner scanner(source, context);
  const bool can_update = before != nullptr && previous.is_whole() && context.settings_are_unchanged &&
                          !before->revisions.empty() && before->revisions.front().name.empty();
  const auto changes = can_update ? changes_in(*before, context.options) : std::nullopt;
  std::vector<Entry> entries =
      changes ? rescan(*changes, scanner, source, *before, previous) : scanner.scan(source.settings.path);

  if (entries.size() == 1 && entries.front().path == source.settings.path) {
    throw Error(ErrorKind::unavailable,
                entries.front().record.kind == store::DocumentKind::link
                    ? "its directory is a link; to follow it, add its target to symlink_targets"
                    : "its path is not a directory");
  }
  std::error_code missing;
  if (entries.empty() && !fs::exists(directory, missing))
    throw Error(ErrorKind::unavailable, "its directory is missing");
  if (entries.empty() && before != nullptr && previous.catalog()->below(before->path).size() > 0 &&
      fs::is_empty(directory, missing)) {
    throw Error(ErrorKind::unavailable,
                "its directory is suddenly empty, as if unmounted, so its last index is kept");
  }
  return entries;
}

ProjectListing list_afresh(const ProjectSource& source, const store::Project* before,
                           const PreviousIndex& previous, const ScanContext& context) {
  ProjectListing listing{.project = {.name = source.settings.name, .path = source.settings.path}};
  listing.project.problem = source.fetch_problem;
  if (source.repository && !vcs::repository_at(source.repository->root)) {
    throw Error(ErrorKind::unavailable,
                source.fetch_problem.empty() ? "it has not been fetched yet" : source.fetch_problem);
  }
  if (source.has_files_on_disk()) {
    listing.project.revisions.emplace_back();
    listing.revision_sets.push_back({0});
    listing.entries = files_on_disk(source, before, previous, context);
  }
  if (source.repository) {
    const auto on_disk = static_cast<ptrdiff_t>(listing.entries.size());
    add_git_revisions(source, before, previous, context, listing);
    std::inplace_merge(listing.entries.begin(), listing.entries.begin() + on_disk, listing.entries.end(),
                       by_path);
  }
  previous.reuse_blobs(listing.entries);
  return listing;
}

}  // namespace

ProjectListing previous_listing(const store::Project& project, const PreviousIndex& previous) {
  ProjectListing listing{.project = project};
  std::map<uint32_t, uint32_t> local_sets;
  previous.for_each_document(project, [&](store::DocumentId id) {
    uint32_t& set = listing.entries.emplace_back(previous.entry(id)).record.revision_set;
    const auto [local, is_new] = local_sets.try_emplace(set, listing.revision_sets.size());
    if (is_new) listing.revision_sets.push_back(previous.catalog()->revision_set(id).revisions);
    set = local->second;
  });
  return listing;
}

ProjectListing list_project(const ProjectSource& source, const PreviousIndex& previous,
                            const ScanContext& context) {
  const store::Project* before = previous.project(source.settings.name);
  if (before != nullptr && before->path != source.settings.path) before = nullptr;
  try {
    return list_afresh(source, before, previous, context);
  } catch (const Error& error) {
    // A source root that cannot be read the first time leaves nothing to keep.
    const bool is_everything = before == nullptr && source.settings.path.empty();
    if (is_everything || error.kind() == ErrorKind::cancelled || error.kind() == ErrorKind::damaged_index)
      throw;
    ProjectListing listing =
        before != nullptr
            ? previous_listing(*before, previous)
            : ProjectListing{.project = {.name = source.settings.name, .path = source.settings.path}};
    listing.project.problem = error.what();
    return listing;
  }
}

}  // namespace descry::indexer
