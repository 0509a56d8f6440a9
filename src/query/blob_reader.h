// Decodes one blob's blocks on demand, and lexes them or reads their notes only if asked.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "lang/lexer.h"
#include "query/literal.h"
#include "store/snapshot.h"

namespace descry::query {

class DecodedBlock {
 public:
  store::BlockId id() const { return id_; }
  std::string_view text() const { return payload_.substr(0, record_.text_size); }
  Haystack haystack() const { return {text(), record_.is_ascii != 0}; }
  // In the blob's text.
  uint32_t offset() const { return record_.place.offset; }
  uint32_t first_line() const { return record_.place.first_line; }

  // Positions are in the block's text.
  const std::vector<store::BlockDefinition>& definitions();
  // The first definition on the match's line whose name it touches.
  const store::BlockDefinition* definition_at(Range match);
  // Every definition that may have a body.
  const std::vector<const store::BlockDefinition*>& scopes();
  std::span<const lang::Token> regions(const lang::Language& language);
  uint32_t line_at(uint32_t position);

 private:
  friend class BlobReader;
  void load(const store::Segment& segment, store::BlockId id);

  const store::Segment* segment_ = nullptr;
  store::BlockId id_ = 0;
  store::BlockRecord record_;
  store::BlockBuffer buffer_;
  std::string_view payload_;
  bool has_notes_ = false;
  std::vector<store::BlockDefinition> definitions_;
  std::vector<const store::BlockDefinition*> scopes_;
  bool has_regions_ = false;
  std::vector<lang::Token> regions_;
  uint32_t counted_to_ = 0;
  uint32_t counted_lines_ = 0;
};

// One for each thread. A block stays valid until another of the same parity is asked for.
class BlobReader {
 public:
  BlobReader(const store::Snapshot& snapshot, const lang::Languages& languages)
      : snapshot_(snapshot), languages_(languages) {}

  // The document must be of the kind `file`.
  void open(const store::Document& document);
  uint32_t segment_number() const { return document_->address.segment; }
  const store::Segment& segment() const { return *segment_; }
  const store::Blob& blob() const { return *blob_; }
  const lang::Language& language();

  DecodedBlock& block(store::BlockId id);
  // Where a block starts in the blob's text; for the one past its last, beyond the end.
  uint32_t offset_of(store::BlockId id) const;
  DecodedBlock& block_at_offset(uint32_t offset);
  DecodedBlock& block_at_line(uint32_t line);
  // Valid until the next call.
  Haystack joined_text(store::BlockId first, store::BlockId end);

 private:
  DecodedBlock& block_at(uint32_t store::BlockPlace::* measure, uint32_t value);

  const store::Snapshot& snapshot_;
  const lang::Languages& languages_;
  const store::Document* document_ = nullptr;
  const store::Segment* segment_ = nullptr;
  const store::Blob* blob_ = nullptr;
  const lang::Language* language_ = nullptr;
  uint16_t language_number_ = 0;
  std::array<DecodedBlock, 2> blocks_;
  store::BlockId latest_ = 0;
  std::string joined_;
};

}  // namespace descry::query
