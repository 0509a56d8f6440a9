#pragma once

#include <cstdint>
#include <vector>

#include "store/item_log.h"
#include "store/key_lists.h"

namespace descry::store {

class KeyListsWriter {
 public:
  KeyListsWriter();

  // Gives the current item a key. Branch-free: whether a key is new cannot be predicted.
  void add(Key key) {
    const uint8_t items = masks_[key];
    masks_[key] = items | item_bit_;
    keys_[key_count_] = key;
    key_count_ += items == 0 ? 1 : 0;
  }
  void end_item();

  size_t memory_needed() const;
  // Writes two sections. `most_bits` of each key are kept.
  void write(CheckedFileWriter& file, unsigned most_bits = key_bits);

 private:
  void end_byte();

  // For the items of the current byte: which of them have each key, and the keys that any has.
  std::vector<uint8_t> masks_;
  std::vector<Key> keys_;
  size_t key_count_ = 0;
  uint8_t item_bit_ = 1;
  uint32_t item_count_ = 0;
  ItemLog log_;  // For each byte, its keys with their masks in the low bits.
};

}  // namespace descry::store
