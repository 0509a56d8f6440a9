#include "indexer/project_listing.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/paths.h"
#include "indexer/git_listing.h"

namespace descry::indexer {
namespace {

EntryList merged(const std::vector<EntryList>& lists, Scratch& scratch) {
  EntryWriter writer(scratch);
  merge_by_path(scratch, lists, [&](size_t, const Entry& entry) { writer.add(entry); });
  return writer.finish();
}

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

EntryList rescan(const std::vector<std::string>& changes, const TreeScanner& scanner,
                 const ProjectSource& source, const store::Project& before, const ScanContext& context) {
  const store::Catalog& catalog = *context.previous.catalog();
  Bitset changed(catalog.size());
  std::vector<EntryList> parts;
  for (const std::string& path : changes) {
    const auto holds_it = [&](const std::string& inner) { return is_within(path, inner); };
    if (std::any_of(source.inner_projects.begin(), source.inner_projects.end(), holds_it)) continue;
    const Range below = catalog.below(path);
    changed.set_range(below.begin, below.end);
    changed.set_range(catalog.lower_bound(path), catalog.lower_bound(path + '\0'));
    parts.push_back(scanner.scan(path));
  }

  EntryWriter writer(context.scratch);
  const EntryList found = merged(parts, context.scratch);
  EntryReader reader(context.scratch, found);
  const Entry* next = reader.next();
  context.previous.for_each_document(before, [&](store::DocumentId id) {
    if (changed.test(id) || catalog.revision_set(id).revisions.front() != 0) return;
    for (; next != nullptr && next->path < catalog.path(id); next = reader.next()) writer.add(*next);
    Entry entry = context.previous.entry(id);
    entry.record.revision_set = 0;
    entry.record.object_stamp = 0;
    writer.add(entry);
  });
  for (; next != nullptr; next = reader.next()) writer.add(*next);
  return writer.finish();
}

EntryList files_on_disk(const ProjectSource& source, const store::Project* before,
                        const ScanContext& context) {
  const PreviousIndex& previous = context.previous;
  const fs::path directory = context.config.source_root / source.settings.path;
  const TreeScanner scanner(source, context);
  const bool can_update = before != nullptr && previous.is_whole() && context.settings_are_unchanged &&
                          !before->revisions.empty() && before->revisions.front().name.empty();
  const auto changes = can_update ? changes_in(*before, context.options) : std::nullopt;
  EntryList entries =
      changes ? rescan(*changes, scanner, source, *before, context) : scanner.scan(source.settings.path);

  EntryReader reader(context.scratch, entries);
  if (const Entry* first = reader.next(); first != nullptr && first->path == source.settings.path) {
    throw Error(ErrorKind::unavailable,
                first->record.kind == store::DocumentKind::link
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
                           const ScanContext& context) {
  ProjectListing listing{.project = {.name = source.settings.name, .path = source.settings.path}};
  listing.project.problem = source.fetch_problem;
  if (source.repository && !vcs::repository_at(source.repository->root)) {
    throw Error(ErrorKind::unavailable,
                source.fetch_problem.empty() ? "it has not been fetched yet" : source.fetch_problem);
  }
  if (source.has_files_on_disk()) {
    listing.project.revisions.emplace_back();
    listing.revision_sets.push_back({0});
    listing.entries = files_on_disk(source, before, context);
  }
  if (source.repository) {
    const EntryList in_git = add_git_revisions(source, before, context, listing);
    listing.entries = merged({listing.entries, in_git}, context.scratch);
  }
  return listing;
}

}  // namespace

ProjectListing previous_listing(const store::Project& project, const ScanContext& context) {
  const PreviousIndex& previous = context.previous;
  ProjectListing listing{.project = project};
  EntryWriter writer(context.scratch);
  std::map<uint32_t, uint32_t> local_sets;
  previous.for_each_document(project, [&](store::DocumentId id) {
    Entry entry = previous.entry(id);
    uint32_t& set = entry.record.revision_set;
    const auto [local, is_new] = local_sets.try_emplace(set, listing.revision_sets.size());
    if (is_new) listing.revision_sets.push_back(previous.catalog()->revision_set(id).revisions);
    set = local->second;
    writer.add(entry);
  });
  listing.entries = writer.finish();
  return listing;
}

ProjectListing list_project(const ProjectSource& source, const ScanContext& context) {
  const store::Project* before = context.previous.project(source.settings.name);
  if (before != nullptr && before->path != source.settings.path) before = nullptr;
  try {
    return list_afresh(source, before, context);
  } catch (const Error& error) {
    // A source root that cannot be read the first time leaves nothing to keep.
    const bool is_everything = before == nullptr && source.settings.path.empty();
    if (is_everything || error.kind() == ErrorKind::cancelled || error.kind() == ErrorKind::damaged_index)
      throw;
    ProjectListing listing =
        before != nullptr
            ? previous_listing(*before, context)
            : ProjectListing{.project = {.name = source.settings.name, .path = source.settings.path}};
    listing.project.problem = error.what();
    return listing;
  }
}

}  // namespace descry::indexer
