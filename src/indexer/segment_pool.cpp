#include "indexer/segment_pool.h"

#include <ctime>

namespace descry::indexer {

store::BlobAddress SegmentPool::Writer::add(const store::NewBlob& blob) {
  if (!segment_) {
    const std::scoped_lock lock(pool_.mutex_);
    number_ = static_cast<uint32_t>(pool_.previous_.segments().size() + pool_.new_paths_.size());
    segment_.emplace(pool_.new_paths_.emplace_back(pool_.data_.new_segment_path()));
  }
  return {number_, segment_->add(blob)};
}

void SegmentPool::Writer::finish_if_full() {
  if (segment_ && segment_->is_full(memory_budget_)) finish();
}

void SegmentPool::Writer::make_room() {
  if (segment_ && segment_->is_full(memory_budget_ / 2)) finish();
}

void SegmentPool::Writer::finish() {
  if (segment_) segment_->finish();
  segment_.reset();
}

void SegmentPool::publish(const CatalogDraft& draft, const Scratch& scratch, store::Manifest manifest) const {
  const auto for_each_document = [&](const store::DocumentVisitor& visit) {
    for (EntryReader reader(scratch, draft.documents); const Entry* document = reader.next();)
      visit(*document);
  };
  store::NewCatalog catalog{draft.projects, draft.revision_sets, for_each_document};
  std::vector<store::FileName> names;
  const auto offer = [&](const store::Segment* segment) {
    catalog.blobs_in_segment.push_back(segment != nullptr ? segment->blob_count() : 0);
    names.emplace_back();
    if (segment != nullptr) names.back() = {segment->file().path().filename(), segment->file().identity()};
  };
  for (const auto& segment : previous_.segments()) offer(segment.get());
  for (const fs::path& path : new_paths_) {
    const store::Segment segment(path);
    offer(&segment);
  }

  const fs::path path = data_.new_catalog_path();
  const store::WrittenCatalog written = store::write_catalog(path, catalog);
  manifest.catalog = {path.filename(), written.identity};
  manifest.segments.clear();
  for (const uint32_t number : written.segments) manifest.segments.push_back(names[number]);
  manifest.generation += 1;
  manifest.published_at = std::time(nullptr);
  data_.publish(manifest);
  data_.remove_unused(manifest);
}

}  // namespace descry::indexer
