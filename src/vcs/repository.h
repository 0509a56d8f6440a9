// One interface to Git, Mercurial, Subversion and CVS, through each system's own client.
//
// Paths are relative to the repository's top, which is "". A revision is what resolve() or checked_out()
// gave, or one named by a Commit; anything else is refused before it reaches a client. Nothing is written in
// the working copy, and no program that the repository's own configuration names is run.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vcs/client.h"
#include "vcs/commit.h"
#include "vcs/location.h"

namespace descry::vcs {

constexpr uint64_t max_file_size = uint64_t{256} << 20;

struct Facts {
  std::string branch;
  std::string parent;      // Where it was cloned or checked out from, without any user or password.
  bool is_remote = false;  // Reading its history asks a server.
};

struct Checkout {
  std::string revision;  // Empty if there is no commit yet, or the path is not under version control.
  // Changes when the same revision may come to have another history, as when a shallow clone is deepened.
  std::string epoch;
  bool is_shallow = false;
};

struct Tag {
  std::string name;
  std::string commit;
  int64_t time = 0;  // The commit's `commit_time`.
};

// A file or directory directly inside another directory.
struct Child {
  std::string name;
  bool is_directory = false;
  std::optional<uint64_t> size;
  std::string revision;  // Only where it is not the directory's, as in CVS.
};

struct FileRevision {
  std::string revision;
  std::string path;
  auto operator<=>(const FileRevision&) const = default;
};

// Answers as Repository::read() does. For one thread; it must not outlive its repository.
using FileReader = std::function<std::optional<std::string>(const FileRevision&)>;

// Returns whether it wants more.
using CommitVisitor = std::function<bool(Commit&)>;

// Thread-safe. A missing client, an unreachable server or a broken repository throws `unavailable`.
class Repository {
 public:
  virtual ~Repository() = default;

  virtual Facts facts() const = 0;
  // What the working copy of a path is based on. It asks no server.
  virtual Checkout checked_out(std::string_view path) const = 0;
  // The revision that a user means by an id, branch or tag, for the file or directory at `path`.
  virtual std::optional<std::string> resolve(std::string_view name, std::string_view path) const = 0;
  // The tags of `revision` and its ancestors.
  virtual std::vector<Tag> tags(std::string_view revision, std::string_view path) const = 0;
  // The names of those on `revision` itself.
  virtual std::vector<std::string> own_tags(std::string_view revision, std::string_view path) const;
  // Quick, and the same whenever tags() is for one revision. Empty if the system has no quick way to tell.
  virtual std::string tag_state(std::string_view /*path*/) const { return {}; }

  // Newest first, following renames. Each commit has one change: that of this file.
  virtual void file_log(std::string_view revision, std::string_view path,
                        const CommitVisitor& visit) const = 0;
  // Newest first. Each commit has its changes below the directory; a merge may have none.
  virtual void directory_log(std::string_view revision, std::string_view path,
                             const CommitVisitor& visit) const = 0;
  // The ancestors of `tip`, parents first, with all their changes. It may leave out the ancestors of `known`,
  // which need not exist any longer. The default suits a history without merges.
  virtual void walk(std::string_view tip, const std::vector<std::string>& known,
                    const CommitVisitor& visit) const;
  // With all its changes from its first parent. `path` is the one that the revision was resolved for.
  virtual std::optional<Commit> commit(std::string_view revision, std::string_view path) const = 0;

  // Nothing if the revision has no such file. Throws `limit_exceeded` past `max_file_size`.
  virtual std::optional<std::string> read(std::string_view revision, std::string_view path) const = 0;
  // For these files alone. Where it can, it starts no program for each.
  virtual FileReader reader_for(std::span<const FileRevision> files) const;
  // In no order. Empty if the revision has no such directory.
  virtual std::vector<Child> list(std::string_view revision, std::string_view directory) const = 0;
  // For each "\n"-ended line of a file that exists. Git passes over the commits that the checked-out
  // .git-blame-ignore-revs lists.
  virtual Blame blame(std::string_view revision, std::string_view path) const = 0;
};

struct Options {
  fs::path scratch;  // A directory for this repository alone, made on demand, for a client's caches.
  TimeLimit time_limit = default_time_limit;
};

std::unique_ptr<Repository> open(const Location& location, const Options& options);

}  // namespace descry::vcs
