// One repository's commits, in SQLite. Paths are relative to the repository; no permission is applied here.
//
// Commits are numbered from 1, parents before children. A tip is a revision whose ancestors are all present:
// the checked-out one, and each indexed branch or tag. It is stored with the set of their numbers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bitset.h"
#include "base/cancellation.h"
#include "base/text.h"
#include "history/database.h"
#include "vcs/repository.h"

namespace descry::history {

// Raise it when the schema, or what is stored in it, changes: older files are then rebuilt.
constexpr int64_t schema_version = 1;

struct Rename {
  uint32_t commit = 0;
  std::string old_path;
  std::string path;
};

// Not thread-safe. It sees the index as it was when it was opened.
class CommitIndex {
 public:
  // Nothing if it has not been built yet, or was built by another version.
  static std::optional<CommitIndex> open(const fs::path& file);
  explicit CommitIndex(Database database) : database_(std::move(database)) {}

  const Database& database() const { return database_; }
  // The size of every set of commits.
  size_t size() const;

  // Without its changes.
  vcs::Commit heading(uint32_t number) const;
  // With its changes. A merge has none.
  vcs::Commit commit(uint32_t number) const;
  // Those of `commits` that were written in [since, until), newest first, until `visit` returns false.
  void newest_first(const Bitset& commits, int64_t since, int64_t until,
                    const std::function<bool(uint32_t)>& visit) const;

  // Those of `commits` numbered within `numbers` that changed a file: last first, each with that change
  // alone.
  void file_log(std::string_view path, const Bitset& commits, Range numbers,
                const vcs::CommitVisitor& visit) const;
  // Of a tip, or for "" of the checked-out one; none if it is not a tip.
  Bitset ancestors(std::string_view tip) const;
  // The commits that changed a file, or anything below a directory.
  Bitset touching(std::string_view path) const;
  // For each file or directory, the last of `commits` that changed it or anything below it; 0 if none did.
  std::vector<uint32_t> last_changes(const std::vector<std::string>& paths, const Bitset& commits) const;
  // Whether some commit changed a file of this name; a file below a directory of this name.
  bool has_file(std::string_view path) const;
  bool has_directory(std::string_view path) const;
  // Each file that one of `commits` added or changed.
  void for_each_change(const Bitset& commits,
                       const std::function<void(uint32_t, std::string_view)>& visit) const;

  // Oldest first, copies among them.
  std::vector<Rename> renames() const;
  // The last rename or copy before the commit `end` that gave a file this name.
  std::optional<Rename> last_rename_to(std::string_view path, uint32_t end) const;
  // The names that the last file to be called `path` took afterwards, in order.
  std::vector<std::string> later_names(std::string_view path) const;

 private:
  Database database_;
};

// Brings the index in `file` to hold exactly the ancestors of the checked-out revision and of `other_tips`,
// all at once or not at all. Returns how many commits it added.
uint64_t update_commit_index(const fs::path& file, const vcs::Repository& repository,
                             const std::vector<std::string>& other_tips, const Cancellation& cancellation);

}  // namespace descry::history
