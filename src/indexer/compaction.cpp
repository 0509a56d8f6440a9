#include "indexer/compaction.h"

#include <bit>
#include <map>

#include "indexer/segment_pool.h"

namespace descry::indexer {
namespace {

constexpr uint64_t greatest_dead_percentage = 20;
// So many segments of about one size are merged, so each byte is rewritten a logarithmic number of times.
constexpr size_t tier_width = 4;
constexpr uint64_t smallest_tier_size = 256 << 10;

bool is_live(const PreviousIndex& index, store::BlobAddress address) {
  return !index.catalog()->documents_of(address).empty();
}

Bitset segments_to_rewrite(const PreviousIndex& index, size_t memory_budget) {
  Bitset chosen(index.segments().size());
  std::map<uint64_t, std::vector<uint32_t>> tiers;
  for (uint32_t number = 0; number < chosen.size(); ++number) {
    const store::Segment& segment = *index.segments()[number];
    uint64_t all = 0;
    uint64_t dead = 0;
    for (store::BlobId blob = 0; blob < segment.blob_count(); ++blob) {
      all += segment.blob(blob).size + sizeof(store::Blob);
      dead += is_live(index, {number, blob}) ? 0 : segment.blob(blob).size + sizeof(store::Blob);
    }
    if (dead * 100 > all * greatest_dead_percentage) chosen.set(number);
    // Segments near the budget would only come out as they went in.
    if (all * tier_width * 2 <= memory_budget)
      tiers[std::bit_width(all / smallest_tier_size) / 2].push_back(number);
  }
  for (const auto& [tier, members] : tiers) {
    for (const uint32_t number : members) {
      if (members.size() >= tier_width) chosen.set(number);
    }
  }
  return chosen;
}

store::BlobAddress copy_blob(const store::Segment& segment, store::BlobId id,
                             const lang::Languages& languages, SegmentPool::Writer& writer) {
  const store::Blob& blob = segment.blob(id);
  const std::string text = segment.text(id);
  store::LexedText lexed;
  lexed.assign(languages.named(segment.language_of(blob)), text);
  return writer.add({blob.key, segment.bytes(id), blob.format(), lexed, segment.definitions(id)});
}

}  // namespace

void compact(const store::DataDirectory& data, const lang::Languages& languages, size_t memory_budget,
             const Cancellation& cancellation) {
  const PreviousIndex index(data);
  if (!index.is_whole()) return;
  const Bitset chosen = segments_to_rewrite(index, memory_budget);
  if (!chosen.any()) return;

  const store::Catalog& catalog = *index.catalog();
  store::CatalogDraft draft{.projects = catalog.projects(), .revision_sets = catalog.revision_sets()};
  draft.documents.reserve(catalog.size());
  SegmentPool pool(data, index);
  SegmentPool::Writer writer(pool, memory_budget);
  for (store::DocumentId id = 0; id < catalog.size(); ++id) {
    store::Document& record = draft.documents.emplace_back(index.entry(id)).record;
    if (record.kind != store::DocumentKind::file || !chosen.test(record.address.segment)) continue;
    cancellation.check();
    const store::DocumentId first = catalog.documents_of(record.address).front();
    record.address = first < id ? draft.documents[first].record.address
                                : copy_blob(*index.segments()[record.address.segment], record.address.blob,
                                            languages, writer);
  }
  writer.finish();
  pool.publish(draft, index.manifest());
}

}  // namespace descry::indexer
