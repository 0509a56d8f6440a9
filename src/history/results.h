// What History is asked, and what it answers. Paths are relative to the source root.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/text_format.h"
#include "lang/language.h"
#include "vcs/commit.h"
#include "vcs/repository.h"

namespace descry::history {

struct Entry {
  vcs::Commit commit;  // Its changes are those that the session may read.
  // In a file's log, the file's name after this commit. Otherwise a directory to ask for the commit under.
  std::string path;
  bool has_content = false;  // In a file's log: whether read(path, commit.id) will answer.
  std::vector<std::string> tags;
  uint32_t unlisted_changes = 0;  // To files of permitted projects that are not in the index.
};

struct LogOptions {
  std::string revision;  // Where to start; empty for what is indexed by default.
  size_t start = 0;
  size_t count = 25;
  bool needs_total = false;  // For a directory, this reads its whole log.
};

struct Log {
  std::vector<Entry> entries;  // Newest first.
  bool is_directory = false;
  bool has_more = false;
  std::optional<size_t> total;  // Always set for a file, on the last page, and if it was asked for.
  // Why older commits may be missing: a shallow clone, or repositories whose history cannot be read.
  std::vector<std::string> notes;
};

struct CommitQuery {
  std::string message;  // Words that must all occur, in any letter case; quotes make a phrase.
  std::string author;   // Part of the name or address, in any letter case.
  std::string path;     // A file or directory that the commit changed.
  int64_t since = std::numeric_limits<int64_t>::min();
  int64_t until = std::numeric_limits<int64_t>::max();  // Exclusive.
  std::vector<std::string> projects;                    // Empty: every permitted one.
  size_t start = 0;
  size_t count = 25;
  bool needs_total = false;
};

// A file as it was at one revision.
struct Version {
  std::string path;
  // The commit, or for the index's own copy the indexed branch or tag, which is empty for the default.
  std::string revision;
  bool is_indexed = false;
  std::string bytes;
  std::string text;  // UTF-8 with "\n" line ends.
  ContentForm form = ContentForm::text;
  const lang::Language* language = nullptr;  // Lives as long as the session.
};

// A directory as it was at one revision.
struct Listing {
  std::string revision;  // As the repository names it.
  std::vector<vcs::Child> children;
};

// An origin with an empty id stands for the lines that are not committed.
struct Annotation {
  Version version;
  vcs::Blame blame;  // One line for each of the version's text.
};

struct RepositoryStatus {
  std::string path;  // Of its top; "" if that is the source root or lies above it.
  vcs::System system = vcs::System::git;
  vcs::Facts facts;
  std::optional<vcs::Commit> newest;  // Of those that the session may see; without changes.
  std::string problem;                // Why its history cannot be read; empty if it can.
};

}  // namespace descry::history
