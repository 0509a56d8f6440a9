// An immutable, self-contained file of blobs: their text, definitions and search structures.
// A blob is one distinct content; it knows nothing of paths, projects or revisions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "base/text_format.h"
#include "lang/definition.h"
#include "store/block.h"
#include "store/checked_file.h"
#include "store/dictionary.h"
#include "store/key_lists.h"
#include "store/long_words.h"

namespace descry::store {

using BlobId = uint32_t;

// A larger file is found by its path only.
constexpr uint64_t max_file_size = uint64_t{256} << 20;

struct Blob {
  Hash128 key;
  uint32_t size = 0;  // Of the file.
  uint32_t text_size = 0;
  BlockId first_block = 0;
  uint32_t block_count = 0;
  uint32_t lines = 0;
  uint32_t code_lines = 0;  // Those with more than spacing and comments.
  Range original;           // The compressed bytes, where the text cannot give them back.
  uint16_t language = 0;
  ContentForm form = ContentForm::text;
  LineEnd line_end = LineEnd::lf;
  uint8_t byte_order_mark = 0;
  uint8_t reversible = 0;
  uint16_t unused = 0;

  TextFormat format() const { return {form, line_end, byte_order_mark != 0, reversible != 0}; }
  BlockId end_block() const { return first_block + block_count; }
};

struct BlockRecord {
  Range stored;
  BlockPlace place;
  uint32_t text_size = 0;
  uint32_t notes_size : 31 = 0;
  uint32_t is_ascii : 1 = 0;
};

// Reusable room for decoding a block.
class BlockBuffer {
 public:
  char* reserve(size_t size) {
    if (size_ < size) {
      size_ = std::max(size, 2 * size_);
      bytes_ = std::make_unique_for_overwrite<char[]>(size_);  // NOLINT(*-avoid-c-arrays)
    }
    return bytes_.get();
  }

 private:
  std::unique_ptr<char[]> bytes_;  // NOLINT(*-avoid-c-arrays): a string would be filled with zeros first.
  size_t size_ = 0;
};

// Thread-safe.
class Segment {
 public:
  explicit Segment(const fs::path& path);

  const CheckedFile& file() const { return file_; }
  uint32_t blob_count() const { return blobs_.size(); }
  uint32_t block_count() const { return blocks_.size(); }
  const Blob& blob(BlobId blob) const;
  std::string_view language_of(const Blob& blob) const;

  std::string text(BlobId blob) const;
  // The file, byte for byte.
  std::string bytes(BlobId blob) const;
  // In order of place.
  std::vector<lang::Definition> definitions(BlobId blob) const;

  const BlockRecord& block(BlockId block) const { return blocks_[block]; }
  BlobId blob_of(BlockId block) const { return block_blobs_[block]; }
  // The block's text followed by its encoded notes; it points into `buffer`.
  std::string_view decode(BlockId block, BlockBuffer& buffer) const;

  // Hints that the block is the next to be decoded.
  void prefetch(BlockId block) const;

  const Dictionary& dictionary() const { return dictionary_; }
  const LongWords& long_words() const { return long_words_; }
  // For each key of seams.h, the blocks that have it.
  const KeyLists& seams() const { return seams_; }

 private:
  CheckedFile file_;
  Section contents_;
  Records<Blob> blobs_;
  Records<BlockRecord> blocks_;
  Records<BlobId> block_blobs_;
  KeyLists seams_;
  Dictionary dictionary_;
  LongWords long_words_;
};

}  // namespace descry::store
