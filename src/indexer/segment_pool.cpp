#include "indexer/segment_pool.h"

#include <ctime>

namespace descry::indexer {

store::BlobAddress SegmentPool::Writer::add(const store::NewBlob& blob) {
  if (!segment_) {
    const std::scoped_lock lock(pool_.mutex_);
    number_ = static_cast<uint32_t>(pool_.previous_.segments().size() + pool_.new_paths_.size());
    segment_.emplace(pool_.new_paths_.emplace_back(pool_.data_.new_segment_path()));
  }
  const store::BlobAddress address{number_, segment_->add(blob)};
  if (segment_->is_full(memory_budget_)) finish();
  return address;
}

void SegmentPool::Writer::finish() {
  if (segment_) segment_->finish();
  segment_.reset();
}

void SegmentPool::publish(store::CatalogDraft& draft, store::Manifest manifest) const {
  const size_t old_count = previous_.segments().size();
  std::vector<std::optional<uint32_t>> final_numbers(old_count + new_paths_.size());
  manifest.segments.clear();
  draft.blobs_in_segment.clear();
  const auto keep = [&](const store::Segment& segment) {
    manifest.segments.push_back({segment.file().path().filename(), segment.file().identity()});
    draft.blobs_in_segment.push_back(segment.blob_count());
  };
  for (store::NewDocument& document : draft.documents) {
    if (document.record.kind != store::DocumentKind::file) continue;
    uint32_t& number = document.record.address.segment;
    if (!final_numbers.at(number)) {
      final_numbers[number] = manifest.segments.size();
      if (number < old_count) {
        keep(*previous_.segments()[number]);
      } else {
        keep(store::Segment(new_paths_[number - old_count]));
      }
    }
    number = *final_numbers[number];
  }

  const fs::path catalog = data_.new_catalog_path();
  manifest.catalog = {catalog.filename(), store::write_catalog(catalog, draft)};
  manifest.generation += 1;
  manifest.published_at = std::time(nullptr);
  data_.publish(manifest);
  data_.remove_unused(manifest);
}

}  // namespace descry::indexer
