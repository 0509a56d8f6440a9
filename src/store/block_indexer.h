// Turns each block's text into dictionary postings, seam keys and keys of long words.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "lang/lexer.h"
#include "store/dictionary_writer.h"
#include "store/key_lists_writer.h"
#include "store/long_words.h"
#include "store/seams.h"

namespace descry::store {

class BlockIndexer {
 public:
  void start_blob() { carried_ = {}; }
  // `text` starts at `offset` in its blob, and DictionaryWriter::padding readable bytes follow it.
  // `regions` are the blob's, from the first that reaches into the block.
  void add_block(std::string_view text, uint32_t offset, std::span<const lang::Token> regions,
                 std::span<const lang::Definition> definitions);

  size_t memory_needed() const {
    return seams_.memory_needed() + dictionary_.memory_needed() + long_words_.memory_needed();
  }
  // Writes the seams' sections, the dictionary's, and those of long words.
  void write(CheckedFileWriter& file);

 private:
  // What the tokens so far mean for the next one, which may lie in the next block.
  struct Carried {
    Seam seam;
    MarkRun run = 0;
    MarkRun solid_run = 0;  // As phrases see it: without separators.
    uint8_t last_byte = 0;
    uint8_t last_solid_byte = 0;  // Separators aside.
  };

  void add_marks(MarkRun run);
  void add_crossings(std::string_view text);

  KeyListsWriter seams_;
  DictionaryWriter dictionary_;
  LongWordsWriter long_words_;
  BlockId block_ = 0;
  Carried carried_;
  std::array<MarkRun, 512> runs_in_block_{};
};

}  // namespace descry::store
