// The segments of the next snapshot: the previous ones under their old numbers, then those being written.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "indexer/entry_list.h"
#include "indexer/previous_index.h"
#include "store/segment_writer.h"

namespace descry::indexer {

struct CatalogDraft {
  std::vector<store::Project> projects;  // By name.
  std::vector<store::RevisionSet> revision_sets;
  EntryList documents;
};

class SegmentPool {
 public:
  // One worker's way of adding blobs.
  class Writer {
   public:
    Writer(SegmentPool& pool, size_t memory_budget) : pool_(pool), memory_budget_(memory_budget) {}
    store::BlobAddress add(const store::NewBlob& blob);
    // To be called between blobs, once their text is out of memory: finishing is what takes most.
    void finish_if_full();
    // Before a large file, whose analysis can take several times its size.
    void make_room();
    void finish();

   private:
    SegmentPool& pool_;
    size_t memory_budget_;
    std::optional<store::SegmentWriter> segment_;
    uint32_t number_ = 0;
  };

  SegmentPool(const store::DataDirectory& data, const PreviousIndex& previous)
      : data_(data), previous_(previous) {}

  // Writes the catalog and the manifest, without the segments that no document uses, and removes the old
  // files. The writers must have finished.
  void publish(const CatalogDraft& draft, const Scratch& scratch, store::Manifest manifest) const;

 private:
  const store::DataDirectory& data_;
  const PreviousIndex& previous_;
  std::mutex mutex_;
  std::vector<fs::path> new_paths_;
};

}  // namespace descry::indexer
