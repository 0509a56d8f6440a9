// The permission check for history: one repository, as one session may see it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "history/commit_index.h"
#include "history/mount.h"
#include "history/results.h"
#include "indexer/file_selection.h"
#include "service/session.h"

namespace descry::history {

Mounts mounts_of(const service::Session& session);

// The indexed revision with this name, "" being the default, of a path's project; null if there is none.
const store::Revision* indexed_revision(const service::Session& session, std::string_view path,
                                        std::string_view name);

// Both are `not_found`, and say nothing of what is hidden.
[[noreturn]] void throw_missing(std::string_view path);
[[noreturn]] void throw_no_revision(std::string_view path);

// Paths are below the source root. Not thread-safe.
class Access {
 public:
  Access(const service::Session& session, Mount mount) : session_(session), mount_(std::move(mount)) {}

  const service::Session& session() const { return session_; }
  const Mount& mount() const { return mount_; }
  const vcs::Repository& repository() const;
  // Null until it is built.
  const CommitIndex* index() const;

  // Whether a path, which need not exist, lies in a permitted project that has history.
  bool permits(std::string_view path) const;
  // Whether no hidden project has a share in a directory, so that a commit need not show what it touches.
  bool permits_all_of(std::string_view directory) const;
  // Whether a file is in the view, is a former name of one that is, or is gone from where it would be.
  bool can_read(std::string_view path) const;
  // Likewise for a directory.
  bool can_list(std::string_view path) const;
  // Whether Git would keep a file out of the index if it came back. It starts a program.
  bool is_ignored(std::string_view path) const;
  // Whether a file's contents may be shown, and not just its name.
  bool serves(std::string_view path) const { return holds(path) || (can_read(path) && !is_ignored(path)); }

  // The change with paths below the source root; nothing if its file is not permitted. A file that came from
  // where the session may not look counts as added.
  std::optional<vcs::Change> translate(vcs::Change change) const;
  // Nothing if the commit touches no permitted project.
  std::optional<Entry> entry_for(vcs::Commit commit) const;

 private:
  bool holds(std::string_view path) const;
  bool is_on_disk(std::string_view path) const;
  const indexer::FileSelection& selection_around(std::string_view path) const;
  bool would_index(std::string_view path, indexer::EntryType type) const;

  const service::Session& session_;
  Mount mount_;
  mutable std::unique_ptr<vcs::Repository> repository_;
  mutable std::optional<CommitIndex> index_;
  mutable std::map<const store::Project*, indexer::FileSelection> selections_;
};

// A file or directory that the session may ask about, at a revision.
struct Subject {
  // Throws `not_found` for any other path, and for a revision that the repository lacks.
  static Subject open(const service::Session& session, std::string_view path, std::string_view revision);
  // As open(), but nothing for a path in the view that is in no repository.
  static std::optional<Subject> find(const service::Session& session, std::string_view path,
                                     std::string_view revision);

  Access access;
  std::string path;
  std::string repository_path;
  bool is_directory = false;
  vcs::Checkout checkout;
  std::string revision;  // As the repository names it; empty if nothing of the path is committed yet.

  const vcs::Repository& repository() const { return access.repository(); }
  // The same for the same history of the same path, whoever asks.
  std::string cache_key() const;
  [[noreturn]] void throw_absent() const { throw_no_revision(path); }
};

}  // namespace descry::history
