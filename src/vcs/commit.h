// Commits and blame as plain values, the same for every system. Names and messages are valid UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace descry::vcs {

struct Change {
  enum class Kind : uint8_t { added, modified, deleted, renamed, copied };

  Kind kind = Kind::modified;
  std::string path;
  std::string old_path;  // Only if renamed or copied.
  // Only where they are not the commit and its first parent, as in CVS, which numbers each file apart.
  std::string revision;
  std::string old_revision;

  const std::string& path_before() const { return old_path.empty() ? path : old_path; }
};

struct Commit {
  std::string id;
  std::vector<std::string> parents;
  std::string author_name;
  std::string author_email;
  int64_t time = 0;         // When it was written, in seconds since 1970.
  int64_t commit_time = 0;  // When it entered the repository.
  std::string message;
  std::vector<Change> changes;

  // "Name <email>", or the name alone.
  std::string author() const;
  // The message's first line.
  std::string_view summary() const;
  // The revisions that hold a changed file's contents; empty where it does not exist.
  std::string revision_after(const Change& change) const;
  std::string revision_before(const Change& change) const;
};

// "added", "modified" and so on.
std::string_view name_of(Change::Kind kind);

// The first eight digits of a hash; any other id whole.
std::string_view abbreviate(std::string_view id);

struct Blame {
  struct Line {
    uint32_t origin = 0;  // Into `origins`.
    uint32_t number = 0;  // From 1, in the origin's own version of the file; 0 if the system does not say.
  };

  // Each has one change: that of this file, under its name at the time. The message may be only the summary.
  std::vector<Commit> origins;
  std::vector<Line> lines;
};

}  // namespace descry::vcs
