// What an update can take over from the index as it stands. Damaged parts count as absent.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "indexer/entry.h"
#include "store/data_directory.h"

namespace descry::indexer {

class PreviousIndex {
 public:
  explicit PreviousIndex(const store::DataDirectory& data);

  // Without a usable one, it is new, and has only a key seed.
  const store::Manifest& manifest() const { return manifest_; }
  // Null if absent or damaged.
  const store::Catalog* catalog() const { return catalog_.get(); }
  const std::vector<std::shared_ptr<const store::Segment>>& segments() const { return segments_; }
  bool is_whole() const { return is_whole_; }

  const store::Project* project(std::string_view name) const;
  // In order of path. Those whose blob is lost are left out.
  void for_each_document(const store::Project& project,
                         const std::function<void(store::DocumentId)>& visit) const;
  Entry entry(store::DocumentId id) const;
  Hash128 key_of(store::BlobAddress address) const;
  // To be called by whatever reads the index in bulk, so that little of it is resident at a time.
  void count_read(size_t bytes) const;
  // A document's path is about as long as its record.
  void count_documents_read(size_t count) const { count_read(count * 2 * sizeof(store::Document)); }
  // Gives each entry that needs reading the blob of a document with its path and stamp, if there is one.
  // The entries are in order of path.
  void reuse_blobs(std::span<Entry> entries) const;
  // What went wrong when this blob was analysed.
  std::string_view note_of(store::BlobAddress address) const;

 private:
  bool has_its_blob(const store::Document& document) const;

  store::Manifest manifest_;
  std::shared_ptr<const store::Catalog> catalog_;
  std::vector<std::shared_ptr<const store::Segment>> segments_;
  bool is_whole_ = false;
  mutable std::atomic<size_t> bytes_read_ = 0;
};

}  // namespace descry::indexer
