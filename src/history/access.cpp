#include "history/access.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/unicode.h"
#include "indexer/remembered.h"
#include "service/files.h"
#include "vcs/git_plumbing.h"

namespace descry::history {
namespace {

using Kind = vcs::Change::Kind;

bool is_in_view(const service::Session& session, std::string_view path) {
  const std::optional<store::DocumentId> id = session.view().find(path);
  if (!id) return false;
  const store::DocumentKind kind = session.view().catalog().document(*id).kind;
  return kind == store::DocumentKind::file || kind == store::DocumentKind::link;
}

// Whether a path that the view lacks may be asked about, and once existed. It notes if that was as a
// directory.
bool recognise_gone(Subject& subject, std::string_view revision) {
  const Access& access = subject.access;
  const std::string& path = subject.repository_path;
  if (!access.permits(subject.path) || access.index() == nullptr) return false;
  subject.is_directory = !access.index()->has_file(path) && access.index()->has_directory(path);
  if (!subject.is_directory && !access.index()->has_file(path)) {
    // The commit index knows only the indexed branches and tags.
    const auto commit = revision.empty() ? std::nullopt : subject.repository().resolve(revision, path);
    if (!commit) return false;
    subject.is_directory = !subject.repository().list(*commit, path).empty();
    if (!subject.is_directory && !subject.repository().read(*commit, path)) return false;
  }
  return subject.is_directory ? access.can_list(subject.path) && !access.is_ignored(subject.path + '/')
                              : access.serves(subject.path);
}

std::string revision_for(const Subject& subject, const store::Revision* indexed, std::string_view name) {
  if (indexed != nullptr && !indexed->commit.empty()) return indexed->commit;
  if (indexed != nullptr || name.empty()) return subject.checkout.revision;
  std::optional<std::string> resolved = subject.repository().resolve(name, subject.repository_path);
  if (!resolved) subject.throw_absent();
  return std::move(*resolved);
}

}  // namespace

Mounts mounts_of(const service::Session& session) {
  return {session.data(), session.view().snapshot(), session.config().history};
}

const store::Revision* indexed_revision(const service::Session& session, std::string_view path,
                                        std::string_view name) {
  const store::Project* project = session.project_of(path);
  if (project == nullptr) return nullptr;
  const auto found =
      std::find_if(project->revisions.begin(), project->revisions.end(),
                   [&](const store::Revision& revision) { return name.empty() || revision.name == name; });
  return found == project->revisions.end() ? nullptr : &*found;
}

void throw_missing(std::string_view path) {
  throw Error(ErrorKind::not_found, fmt::format("/{} is not in the index", to_valid_utf8(path)));
}

void throw_no_revision(std::string_view path) {
  throw Error(ErrorKind::not_found, fmt::format("/{} has no such revision", to_valid_utf8(path)));
}

const vcs::Repository& Access::repository() const {
  if (!repository_) repository_ = mounts_of(session_).open(mount_);
  return *repository_;
}

const CommitIndex* Access::index() const {
  if (!index_) index_ = CommitIndex::open(commit_index_file(session_.data(), mount_.path));
  return index_ ? &*index_ : nullptr;
}

bool Access::permits(std::string_view path) const {
  return session_.project_of(path) != nullptr && is_switched_on(session_.config().history, path);
}

bool Access::permits_all_of(std::string_view directory) const {
  const bool is_permitted = permits(directory);
  const auto has_share = [&](const store::Project& project) {
    return is_within(project.path, directory) || (!is_permitted && is_within(directory, project.path));
  };
  const std::vector<store::Project>& all = session_.view().catalog().projects();
  const std::vector<const store::Project*> visible = session_.view().projects();
  const auto shares = std::count_if(all.begin(), all.end(), has_share);
  return (is_permitted || shares > 0) &&
         shares == std::count_if(visible.begin(), visible.end(),
                                 [&](const auto* project) { return has_share(*project); });
}

bool Access::holds(std::string_view path) const { return permits(path) && is_in_view(session_, path); }

// What cannot be looked at counts as there.
bool Access::is_on_disk(std::string_view path) const {
  std::error_code ignored;
  const fs::path file = session_.view().snapshot().manifest.source_root / path;
  const fs::file_type type = fs::symlink_status(file, ignored).type();
  return type != fs::file_type::not_found && type != fs::file_type::directory;
}

const indexer::FileSelection& Access::selection_around(std::string_view path) const {
  const store::Project* own = session_.project_of(path);
  if (const auto known = selections_.find(own); known != selections_.end()) return known->second;
  const store::Manifest& manifest = session_.view().snapshot().manifest;
  const config::Indexing& indexing = session_.config().indexing;
  const config::FileSelection flags = indexer::remembered_selection(manifest);
  std::vector<const config::FileSelection*> selections{&indexing.files, &flags};
  for (const config::Project& project : indexing.projects) {
    if (project.name == own->name) selections.push_back(&project.files);
  }
  return selections_.try_emplace(own, manifest.source_root, selections).first->second;
}

bool Access::would_index(std::string_view path, indexer::EntryType type) const {
  if (!permits(path)) return false;
  // A project that is configured but not in the index is no part of the one around it.
  const std::string& top = session_.project_of(path)->path;
  for (const config::Project& project : session_.config().indexing.projects) {
    if (project.path.size() > top.size() && is_within(path, project.path)) return false;
  }
  for (; path.size() > top.size(); path = directory_of(path), type = indexer::EntryType::directory) {
    if (!selection_around(path).takes(path, type)) return false;
  }
  return true;
}

bool Access::can_read(std::string_view path) const {
  if (holds(path)) return true;
  // A file that is on disk but not in the index is ignored, whatever it was once renamed to.
  if (!permits(path) || is_on_disk(path) || index() == nullptr) return false;
  bool is_just_gone = would_index(path, indexer::EntryType::file);
  // What was moved out of sight stays out of sight under its former name.
  for (const std::string& name : index()->later_names(mount_.to_repository(path))) {
    const std::optional<std::string> later = mount_.to_source(name);
    if (later && holds(*later)) return true;
    is_just_gone =
        is_just_gone && later && would_index(*later, indexer::EntryType::file) && !is_on_disk(*later);
  }
  return is_just_gone;
}

bool Access::can_list(std::string_view path) const {
  return service::is_directory(session_, path) ? is_switched_on(session_.config().history, path)
                                               : would_index(path, indexer::EntryType::directory);
}

bool Access::is_ignored(std::string_view path) const {
  return mount_.location.system == vcs::System::git && !mount_.location.bare &&
         vcs::would_ignore(mount_.location, mount_.to_repository(path));
}

std::optional<vcs::Change> Access::translate(vcs::Change change) const {
  std::optional<std::string> path = mount_.to_source(change.path);
  if (!path || !permits(*path)) return std::nullopt;
  change.path = std::move(*path);
  if (change.old_path.empty()) return change;
  std::optional<std::string> old_path = mount_.to_source(change.old_path);
  if (!old_path || !permits(*old_path)) return vcs::Change{Kind::added, change.path, "", change.revision};
  change.old_path = std::move(*old_path);
  return change;
}

std::optional<Entry> Access::entry_for(vcs::Commit commit) const {
  const std::vector<vcs::Change> changes = std::exchange(commit.changes, {});
  Entry entry{std::move(commit), mount_.path};
  for (const vcs::Change& original : changes) {
    std::optional<vcs::Change> change = translate(original);
    // Seen from where it left, a file that was moved out of sight was deleted.
    if (!change && original.kind == Kind::renamed) {
      change = translate({Kind::deleted, original.old_path, "", "", original.old_revision});
    }
    if (change && can_read(change->path)) {
      entry.commit.changes.push_back(std::move(*change));
    } else if (change) {
      ++entry.unlisted_changes;
    }
  }
  const bool is_visible = changes.empty() ? mount_.inner.empty() && permits_all_of(mount_.path)
                                          : !entry.commit.changes.empty() || entry.unlisted_changes > 0;
  return is_visible ? std::optional(std::move(entry)) : std::nullopt;
}

std::optional<Subject> Subject::find(const service::Session& session, std::string_view given_path,
                                     std::string_view revision) {
  const std::string path = service::normalize_path(given_path);
  if (!vcs::is_plain_path(path)) throw_missing(path);
  const store::Revision* indexed = indexed_revision(session, path, revision);
  const bool is_directory = service::is_directory(session, path, indexed == nullptr ? "" : revision);
  if (!is_directory && session.project_of(path) == nullptr) throw_missing(path);

  // An indexed branch or tag belongs to the project's own repository, whatever now lies inside it on disk.
  std::string_view directory = is_directory ? std::string_view(path) : directory_of(path);
  if (indexed != nullptr && !indexed->commit.empty()) directory = session.project_of(path)->path;
  std::optional<Mount> mount = mounts_of(session).around(directory);
  if (!mount || !is_switched_on(session.config().history, path)) {
    if (!is_directory && !is_in_view(session, path)) throw_missing(path);
    return std::nullopt;
  }
  Subject subject{Access(session, *mount), path, mount->to_repository(path), is_directory};
  const bool is_known = is_directory || is_in_view(session, path) || recognise_gone(subject, revision);
  if (!is_known) throw_missing(path);
  subject.checkout = subject.repository().checked_out(subject.repository_path);
  subject.revision = revision_for(subject, indexed, revision);
  return subject;
}

Subject Subject::open(const service::Session& session, std::string_view path, std::string_view revision) {
  std::optional<Subject> subject = find(session, path, revision);
  if (subject) return std::move(*subject);
  throw Error(ErrorKind::not_found,
              fmt::format("/{} has no history: {}", to_valid_utf8(service::normalize_path(path)),
                          is_switched_on(session.config().history, path)
                              ? "it is not in a Git, Mercurial, Subversion or CVS repository"
                              : "the configuration switches it off"));
}

std::string Subject::cache_key() const {
  return fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}", '\0', access.mount().location.root.string(), checkout.epoch,
                     revision, repository_path);
}

}  // namespace descry::history
