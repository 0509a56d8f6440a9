#include "store/segment.h"

#include <lz4.h>
#include <zstd.h>

namespace descry::store {
namespace {

// In the order in which SegmentWriter ends them.
enum SectionNumber : uint8_t {
  contents_section,
  blobs_section,
  blocks_section,
  block_blobs_section,
  languages_section,
  seam_starts_section,
  seam_lists_section,
  dictionary_sections,
  long_word_sections = dictionary_sections + Dictionary::section_count,
};

// LZ4 cannot shrink anything further, so a larger claim is refused before memory is set aside for it.
constexpr uint64_t greatest_lz4_ratio = 256;

}  // namespace

Segment::Segment(const fs::path& path)
    : file_(path),
      contents_(file_.section(contents_section)),
      blobs_(file_.section(blobs_section)),
      blocks_(file_.section(blocks_section)),
      block_blobs_(file_.section(block_blobs_section)),
      seams_(file_.section(seam_starts_section), file_.section(seam_lists_section), blocks_.size()),
      dictionary_(file_, dictionary_sections, blocks_.size()),
      long_words_(file_, long_word_sections, blocks_.size()) {}

const Blob& Segment::blob(BlobId blob) const {
  const Blob& record = blobs_[blob];
  if (uint64_t{record.first_block} + record.block_count > block_count()) throw_malformed();
  return record;
}

std::string_view Segment::language_of(const Blob& blob) const {
  Decoder names(file_.section(languages_section).bytes());
  for (uint16_t skipped = 0; skipped < blob.language; ++skipped) names.string();
  return names.string();
}

std::string_view Segment::decode(BlockId block, BlockBuffer& buffer) const {
  const BlockRecord& record = blocks_[block];
  const std::string_view stored = contents_.bytes(record.stored.begin, record.stored.size());
  const uint64_t size = uint64_t{record.text_size} + record.notes_size;
  if (record.text_size == 0 || size > stored.size() * greatest_lz4_ratio || size > LZ4_MAX_INPUT_SIZE) {
    throw_malformed();
  }
  // Spare room keeps LZ4 in its fast loop to the end.
  const auto room = static_cast<int>(size + 64);
  char* payload = buffer.reserve(room);
  if (LZ4_decompress_safe(stored.data(), payload, static_cast<int>(stored.size()), room) !=
      static_cast<int>(size)) {
    throw_malformed();
  }
  return {payload, size};
}

void Segment::prefetch(BlockId block) const {
  // The processor's own prefetcher takes over from there.
  constexpr uint32_t most_bytes = 2048;
  const Range stored = blocks_[block].stored;
  contents_.prefetch(stored.begin, std::min(stored.size(), most_bytes));
}

std::string Segment::text(BlobId blob_id) const {
  const Blob& record = blob(blob_id);
  std::string text;
  text.reserve(std::min<uint64_t>(record.text_size, contents_.size() * greatest_lz4_ratio));
  BlockBuffer buffer;
  for (BlockId id = record.first_block; id < record.end_block(); ++id) {
    text += decode(id, buffer).substr(0, block(id).text_size);
  }
  return text;
}

std::string Segment::bytes(BlobId blob_id) const {
  const Blob& record = blob(blob_id);
  if (record.reversible != 0) return restore_bytes(text(blob_id), record.format());
  const std::string_view stored = contents_.bytes(record.original.begin, record.original.size());
  if (record.size > max_file_size) throw_malformed();
  std::string bytes(record.size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), stored.data(), stored.size()) != bytes.size())
    throw_malformed();
  return bytes;
}

std::vector<lang::Definition> Segment::definitions(BlobId blob_id) const {
  const Blob& record = blob(blob_id);
  std::vector<lang::Definition> definitions;
  BlockBuffer buffer;
  std::vector<BlockDefinition> notes;
  for (BlockId id = record.first_block; id < record.end_block(); ++id) {
    const BlockRecord& layout = block(id);
    if (layout.notes_size == 0) continue;
    const std::string_view payload = decode(id, buffer);
    decode_notes(payload.substr(layout.text_size), payload.substr(0, layout.text_size), layout.place, notes);
    for (const BlockDefinition& found : notes) {
      if (found.place.size() == 0) continue;
      definitions.push_back(
          {.name = std::string(found.name),
           .kind = found.kind,
           .place = {layout.place.offset + found.place.begin, layout.place.offset + found.place.end},
           .line = found.line,
           .end_line = found.end_line,
           .container = std::string(found.container),
           .signature = std::string(found.signature)});
    }
  }
  return definitions;
}

}  // namespace descry::store
