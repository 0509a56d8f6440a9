// Collects a segment's words and defined names block by block, then inverts and writes them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "store/dictionary.h"
#include "store/item_log.h"

namespace descry::store {

class DictionaryWriter {
 public:
  // So many bytes after a word's start must be readable.
  static constexpr size_t padding = 16;

  // What is seen of one occurrence. A block's are joined into a WordUsage.
  static constexpr unsigned in_code = 1, outside_code = 2, may_be_call = 4;
  static constexpr unsigned sign_bits = 3;

  DictionaryWriter();
  ~DictionaryWriter();

  // The hot path of indexing: most words are short and recent, and cost one probe of a small cache.
  [[gnu::always_inline]] void add_word(std::string_view word, unsigned signs) {
    if (word_count_ == words_.size()) words_.resize(words_.size() * 2);
    if (word.size() > padding) {
      words_[word_count_++] = intern(word) << sign_bits | signs;
      return;
    }
    static constexpr std::array<uint64_t, 4> mask_source{~uint64_t{0}, ~uint64_t{0}, 0, 0};
    std::array<uint64_t, 2> text;
    std::array<uint64_t, 2> mask;
    std::memcpy(text.data(), word.data(), padding);
    std::memcpy(mask.data(), reinterpret_cast<const char*>(mask_source.data()) + padding - word.size(),
                padding);
    const uint64_t low = text[0] & mask[0];
    const uint64_t high = text[1] & mask[1];
    Recent& recent = recent_[(low ^ high * 31) * 0x9E3779B97F4A7C15 >> (64 - recent_bits)];
    if (((recent.low ^ low) | (recent.high ^ high)) != 0) recent = {low, high, intern(word), 0};

    const uint32_t seen = (recent.seen ^ block_stamp_) >> sign_bits == 0 ? recent.seen : block_stamp_;
    words_[word_count_] = recent.entry << sign_bits | signs;
    word_count_ += (signs & ~seen) != 0 ? 1 : 0;
    recent.seen = seen | signs;
  }

  void add_definition(std::string_view name, lang::Kind kind);
  void end_block();

  // Counting what write() will need.
  size_t memory_needed() const;
  // Writes Dictionary::section_count sections.
  void write(CheckedFileWriter& file);

 private:
  static constexpr unsigned recent_bits = 13;
  struct Recent {
    uint64_t low = 0;
    uint64_t high = 0;
    uint32_t entry = 0;
    uint32_t seen = 0;  // The stamp of the last block that had it, and its signs there.
  };
  class Interner;

  uint32_t intern(std::string_view text);

  std::unique_ptr<Interner> interner_;
  std::vector<Recent> recent_;
  uint32_t block_stamp_ = 1U << sign_bits;
  // The current block's entries, each with its payload in the low bits. Repeats are merged on writing.
  std::vector<uint32_t> words_;
  size_t word_count_ = 0;
  std::vector<uint32_t> definitions_;
  ItemLog word_log_;
  ItemLog definition_log_;
};

}  // namespace descry::store
