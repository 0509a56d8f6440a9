// Sets of items (blocks, word groups, path groups) for hashed keys. Keys may share a list, so a list holds
// at least the items that have its key: it can only filter.
#pragma once

#include <cstdint>
#include <span>

#include "base/bitset.h"
#include "base/text.h"
#include "store/checked_file.h"

namespace descry::store {

constexpr unsigned key_bits = 18;
using Key = uint32_t;

constexpr Key to_key(uint64_t value) {
  return static_cast<Key>((value * 0x9E3779B97F4A7C15) >> (64 - key_bits));
}

// A list is a bitmap of the items or, if that is smaller, just the bitmap's bytes that are not zero. Each is
// a varint of its distance from the one before, with a tag: the position of its only bit, or else it follows.
constexpr uint32_t items_per_byte = 8;
constexpr uint32_t bitmap_size(uint32_t item_count) { return (item_count + 63) / 64 * 8; }

class KeyLists {
 public:
  KeyLists() = default;
  KeyLists(Section starts, Section lists, uint32_t item_count);

  uint32_t item_count() const { return item_count_; }
  // The list's size in bytes, which is about its length until it is dense.
  uint32_t weight(Key key) const;
  // Whether a list of this weight is a bitmap, which is quick to read.
  bool is_dense(uint32_t list_weight) const { return list_weight == bitmap_size(item_count_); }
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
