// Lists a project's files on disk, in order of path, without reading any.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "indexer/entry_list.h"
#include "indexer/previous_index.h"
#include "indexer/projects.h"

struct stat;

namespace descry::indexer {

struct ScanContext {
  const config::Config& config;
  const fs::path& data;
  const UpdateOptions& options;
  const PreviousIndex& previous;
  Scratch& scratch;
  Progress& progress;
  const Cancellation& cancellation;
  bool settings_are_unchanged = false;  // Since the previous index.
};

class TreeScanner {
 public:
  TreeScanner(const ProjectSource& project, const ScanContext& context);

  // What is at or below `path` now, with the blobs of unchanged files. The directory above it must be one
  // that is indexed.
  EntryList scan(const std::string& path) const;

 private:
  struct Place;
  struct Child;

  Place place_above(const std::string& path) const;
  void examine(int directory, const char* name, std::string path, const Place& place,
               std::vector<Child>& children) const;
  bool is_selected(const std::string& path, EntryType type, const Place& place, bool& is_ignored) const;
  bool may_follow(const fs::path& link, const Place& place) const;
  Entry file_entry(std::string path, const struct stat& status) const;
  EntryList scan_directory(const std::string& path, Place place) const;
  EntryList expand(std::vector<Child> children, const Place& place) const;

  const ProjectSource& project_;
  const ScanContext& context_;
  std::string root_;
  int64_t started_;  // In nanoseconds since 1970.
};

}  // namespace descry::indexer
