// What indexing needs from Git: ignored paths, branches and tags, trees and objects.
// Failures of Git throw `unavailable`, with its reason.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vcs/client.h"
#include "vcs/location.h"

namespace descry::vcs {

// The untracked paths below `directory` that Git ignores: sorted, relative to `directory`, which is the top
// of `work_tree` or lies inside it. A directory that is ignored whole appears once, with a final slash.
// Nested repositories are not entered. If `directory` is itself ignored, it is no part of the work tree and
// the list is empty. If the repository is broken, every file counts as untracked.
std::vector<std::string> ignored_paths(const Location& work_tree, const fs::path& directory);

// Whether the ignore rules would leave out an untracked file at `path`, which need not exist.
bool would_ignore(const Location& work_tree, std::string_view path);

struct Reference {
  // A remote-tracking branch is named like "origin/main".
  enum class Kind { branch, remote_branch, tag };

  Kind kind = Kind::branch;
  std::string name;
  std::string commit;
  int64_t time = 0;  // Of the commit, in seconds since 1970.
};

// Branches, then remote branches, then tags, each by name. Tags of trees and blobs are left out.
std::vector<Reference> list_references(const Location& repository);

// The branch that HEAD is on, or one named "HEAD" if it is on none. Nothing if HEAD has no commit yet.
std::optional<Reference> default_branch(const Location& repository);

struct TreeEntry {
  enum class Mode { file, executable, symbolic_link, submodule, directory };

  std::string path;
  Mode mode = Mode::file;
  std::string object;
  uint64_t size = 0;  // 0 for a submodule, and for a blob that a partial clone lacks.
};

// One record of `git ls-tree -l -z`.
TreeEntry parse_tree_entry(std::string_view record);

// Every file of a commit, given by its id, sorted bytewise by path.
std::vector<TreeEntry> list_tree(const Location& repository, std::string_view commit);

// Reads objects through one long-lived process. Not thread-safe: give each thread its own.
class ObjectReader {
 public:
  explicit ObjectReader(const Location& repository, TimeLimit time_limit = default_time_limit);

  // Replaces `contents`, reusing its capacity. Throws `not_found` if the repository lacks the object.
  // The reader stays usable after any failure.
  void read(std::string_view object, std::string& contents);

 private:
  Client client_;
  std::unique_ptr<Subprocess> process_;
};

}  // namespace descry::vcs
