// Finds the blocks whose words too long for the dictionary may hold a text. Such words are keyed by stretches
// of about a kilobyte, because one line of base64 can have every trigram there is.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "store/dictionary.h"
#include "store/key_lists_writer.h"

namespace descry::store {

class LongWords {
 public:
  LongWords(const CheckedFile& file, size_t first_section, uint32_t block_count);

  // `trigrams` are those of one folded text, in order. Without any, every block with a long word is added.
  void add_blocks_having(std::span<const Key> trigrams, Bitset& blocks) const;

 private:
  Records<BlockId> stretch_blocks_;
  KeyLists trigrams_;
  uint32_t block_count_;
};

class LongWordsWriter {
 public:
  // Blocks come in order.
  void add(std::string_view word, BlockId block);

  size_t memory_needed() const { return trigrams_.memory_needed(); }
  void write(CheckedFileWriter& file);

 private:
  std::vector<BlockId> stretch_blocks_;
  KeyListsWriter trigrams_;
  size_t stretch_fill_ = 0;
};

}  // namespace descry::store
