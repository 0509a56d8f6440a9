// [index], [[project]], [[github]] and [[gitlab]]: what is indexed, and how.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "config/table.h"

namespace descry::config {

// A pattern is a name, a glob or a path, after an optional "d:" or "f:".
struct FileSelection {
  std::vector<std::string> ignore;
  std::vector<std::string> include;  // If not empty, only these files.
  std::vector<std::string> keep;     // Paths that are indexed although Git ignores them.
};

struct Project {
  std::string name;
  std::string path;  // Below the source root.
  std::string url;   // Of a Git repository to mirror, in place of a directory.
  std::string token;
  std::string encoding;
  FileSelection files;
  std::vector<std::string> revisions;
};

// A GitHub organisation or a GitLab group, each of whose repositories is a project.
struct Organization {
  enum class Forge : uint8_t { github, gitlab };

  Forge forge = Forge::github;
  std::string name;
  std::string api;
  std::string token;
  std::string prefix;  // Of its projects' names.
  std::vector<std::string> revisions;
};

struct Indexing {
  std::optional<bool> directories_are_projects;  // Unset: as in the last run.
  std::optional<std::vector<std::string>> revisions;
  FileSelection files;
  std::vector<std::string> symlink_targets;  // Directories outside the source root that links may lead into.
  std::string encoding;
  std::string ctags = "ctags";
  int64_t threads = 0;  // 0: one for each core.
  int64_t fetch_minutes = 10;
  std::vector<Project> projects;
  std::vector<Organization> organizations;

  bool has_remotes() const;
};

Indexing read_indexing(Table& top);

}  // namespace descry::config
