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
    index.count_read(segment.blob_count() * sizeof(store::Blob));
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

store::BlobAddress copy_blob(const PreviousIndex& index, store::BlobAddress address,
                             const lang::Languages& languages, SegmentPool::Writer& writer) {
  const store::Segment& segment = *index.segments()[address.segment];
  const store::BlobId id = address.blob;
  const store::Blob& blob = segment.blob(id);
  index.count_read(blob.size);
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
  SegmentPool pool(data, index);
  SegmentPool::Writer writer(pool, memory_budget);
  Scratch scratch = new_scratch(data, memory_budget);
  EntryWriter documents(scratch);
  std::vector<std::vector<std::optional<store::BlobAddress>>> copies(chosen.size());
  for (store::DocumentId id = 0; id < catalog.size(); ++id) {
    index.count_documents_read(1);
    Entry document = index.entry(id);
    store::BlobAddress& address = document.record.address;
    if (document.record.kind == store::DocumentKind::file && chosen.test(address.segment)) {
      cancellation.check();
      const store::Segment& segment = *index.segments()[address.segment];
      copies[address.segment].resize(segment.blob_count());
      std::optional<store::BlobAddress>& copy = copies[address.segment].at(address.blob);
      if (!copy) copy = copy_blob(index, address, languages, writer);
      address = *copy;
      writer.finish_if_full();
    }
    documents.add(document);
  }
  writer.finish();
  pool.publish({catalog.projects(), catalog.revision_sets(), documents.finish()}, scratch, index.manifest());
}

}  // namespace descry::indexer
