// The directory that holds an index. Files are written, synced, and only then named by a new manifest.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "store/snapshot.h"

namespace descry::store {

class DataDirectory {
 public:
  explicit DataDirectory(fs::path path) : path_(std::move(path)) {}

  const fs::path& path() const { return path_; }
  bool has_index() const;
  // Throws `not_found`, with the cure, if there is no index yet.
  Manifest read_manifest() const;
  // The current snapshot. It shares unchanged files with `previous`.
  std::shared_ptr<const Snapshot> open(const Snapshot* previous = nullptr) const;
  // Throws unless the file is the one that the manifest names.
  std::shared_ptr<const Segment> open_segment(const FileName& file) const;
  std::shared_ptr<const Catalog> open_catalog(const FileName& file) const;
  // Changes whenever a manifest is published; costs one system call.
  uint64_t manifest_stamp() const;
  // False if a reader has marked the file as damaged, and it is.
  static bool is_sound(const CheckedFile& file);
  // Reads every byte of the index and returns a line for each damaged file.
  std::vector<std::string> check() const;

  // Makes the directory, private to its owner, unless it exists. Refuses one that holds anything foreign.
  void create() const;
  // Held for the whole of an update. Waits for another indexer to finish.
  FileLock lock_for_writing() const;

  // With the writing lock held:
  fs::path new_segment_path() const;
  fs::path new_catalog_path() const;
  void publish(const Manifest& manifest) const;
  // Removes the segments, catalogs and temporary files that `manifest` does not name.
  void remove_unused(const Manifest& manifest) const;

 private:
  fs::path manifest_path() const { return path_ / "manifest"; }

  fs::path path_;
};

}  // namespace descry::store
