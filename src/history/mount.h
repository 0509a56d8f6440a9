// Where each repository sits in the source tree.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "config/history.h"
#include "store/data_directory.h"
#include "vcs/repository.h"

namespace descry::history {

struct Mount {
  vcs::Location location;
  std::string path;   // Of its top, below the source root; "" if that is the source root or lies above it.
  std::string inner;  // Of the source root, below its top, if it lies above.

  // Between paths below the source root and paths in the repository. The first must be within `path`.
  std::string to_repository(std::string_view source_path) const;
  std::optional<std::string> to_source(std::string_view repository_path) const;
};

// The files of the data directory's history folder.
fs::path history_folder(const store::DataDirectory& data);
fs::path commit_index_file(const store::DataDirectory& data, std::string_view mount_path);

// Finds and opens repositories. Its arguments must outlive it.
class Mounts {
 public:
  Mounts(const store::DataDirectory& data, const store::Snapshot& snapshot, const config::History& settings)
      : data_(data), snapshot_(snapshot), settings_(settings) {}

  // The nearest at or above a directory below the source root; nothing if history is switched off there.
  std::optional<Mount> around(std::string_view directory) const;
  // Whether a repository's top may be exactly here. It starts no program.
  bool has_marker(std::string_view directory) const;

  std::unique_ptr<vcs::Repository> open(const Mount& mount) const;

 private:
  std::optional<Mount> mirror_around(std::string_view directory) const;
  bool is_content_of(const vcs::Location& outer, const vcs::Location& inner) const;
  Mount mount_at(const vcs::Location& location) const;

  const store::DataDirectory& data_;
  const store::Snapshot& snapshot_;
  const config::History& settings_;
};

bool is_switched_on(const config::History& settings, std::string_view path);

}  // namespace descry::history
