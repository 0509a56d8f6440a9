// Sets of items (blocks, word groups, path groups) for hashed keys. Keys may share a list, so a list holds
// at least the items that have its key: it can only filter.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bitset.h"
#include "base/text.h"
#include "store/checked_file.h"
#include "store/item_log.h"

namespace descry::store {

constexpr unsigned key_bits = 18;
using Key = uint32_t;

constexpr Key to_key(uint64_t value) {
  return static_cast<Key>((value * 0x9E3779B97F4A7C15) >> (64 - key_bits));
}

class KeyListsWriter {
 public:
  KeyListsWriter();

  // Gives the current item a key. Branch-free: whether a key is new cannot be predicted.
  void add(Key key) {
    uint64_t& word = seen_[key / 64];
    const uint64_t bit = uint64_t{1} << (key % 64);
    const bool is_new = (word & bit) == 0;
    word |= bit;
    item_keys_[item_key_count_] = key;
    item_key_count_ += is_new ? 1 : 0;
  }
  void end_item();

  size_t memory_needed() const;
  // Writes two sections.
  void write(CheckedFileWriter& file);

 private:
  std::vector<uint64_t> seen_;
  std::vector<Key> item_keys_;
  size_t item_key_count_ = 0;
  ItemLog log_;
};

class KeyLists {
 public:
  KeyLists() = default;
  KeyLists(Section starts, Section lists, uint32_t item_count);

  uint32_t item_count() const { return item_count_; }
  // The list's size in bytes, which is about its length until it is dense.
  uint32_t weight(Key key) const;
  // Whether a list of this weight is a bitmap, which is quick to read.
  bool is_dense(uint32_t list_weight) const;
  void add_to(Key key, Bitset& items) const;
  // The items that may have every key.
  Bitset having_all(std::span<const Key> keys) const;

 private:
  Range list_of(Key key) const;

  Records<uint32_t> starts_;
  Section lists_;
  uint32_t item_count_ = 0;
  unsigned unused_bits_ = 0;
};

}  // namespace descry::store
