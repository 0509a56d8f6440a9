// Which files and directories are indexed, by their names. Git's ignore rules are applied elsewhere.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/indexing.h"

namespace descry::indexer {

enum class EntryType : uint8_t { file, directory };

// A name, a glob on names, or either on paths if it has a slash. "*" crosses slashes.
// After "f:" it is for files only; after "d:" or before a final slash, for directories only.
class NamePattern {
 public:
  explicit NamePattern(std::string_view pattern);
  // `path` is relative to `root`, and ends with `name`.
  bool matches(std::string_view root, std::string_view path, std::string_view name, EntryType type) const;

 private:
  std::optional<EntryType> type_;
  std::string text_;
  bool is_glob_;
  bool has_slash_;
  // What any match starts and ends with, which rules out most names without running the glob.
  std::string start_;
  std::string end_;
};

// Thread-safe. Paths are relative to the source root.
class FileSelection {
 public:
  FileSelection(std::string root, const std::vector<const config::FileSelection*>& selections);

  bool takes(std::string_view path, EntryType type) const;
  // As takes(), for the file and each directory above it.
  bool takes_with_parents(std::string_view path) const;
  // Whether it is indexed although Git ignores it; whether something below it may be.
  bool keeps(std::string_view path) const;
  bool keeps_below(std::string_view directory) const;

 private:
  std::string root_;
  std::vector<NamePattern> ignored_;
  std::vector<NamePattern> included_;
  std::vector<std::string> kept_;
};

}  // namespace descry::indexer
