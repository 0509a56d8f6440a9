#include "store/key_lists_writer.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace descry::store {
namespace {

constexpr size_t possible_keys = size_t{1} << key_bits;

// Calls `put` with each byte of a sparse list's entry.
template <class Put>
void encode_entry(uint32_t distance, uint8_t mask, const Put& put) {
  const bool is_single = (mask & (mask - 1)) == 0;
  uint32_t value = is_single ? distance << 4 | std::countr_zero(mask) << 1 : distance << 1 | 1;
  for (; value >= 0x80; value >>= 7) put(static_cast<uint8_t>(value | 0x80));
  put(static_cast<uint8_t>(value));
  if (!is_single) put(mask);
}

}  // namespace

KeyListsWriter::KeyListsWriter() : masks_(possible_keys), keys_(possible_keys + 1) {}

void KeyListsWriter::end_item() {
  item_bit_ = std::rotl(item_bit_, 1);
  if (++item_count_ % items_per_byte == 0) end_byte();
}

void KeyListsWriter::end_byte() {
  const std::span<Key> keys = std::span(keys_).first(std::exchange(key_count_, 0));
  for (Key& key : keys) key = key << 8 | std::exchange(masks_[key], 0);
  log_.add_item(keys);
}

size_t KeyListsWriter::memory_needed() const { return log_.value_count() * (sizeof(Key) + 2); }

void KeyListsWriter::write(CheckedFileWriter& file, unsigned most_bits) {
  end_byte();
  // Fewer lists for a small segment, whose table would otherwise outweigh them.
  const unsigned unused_bits =
      key_bits - std::min<unsigned>(most_bits, std::bit_width(log_.value_count() / 16));
  struct List {
    uint32_t last_byte = 0;
    uint32_t position = 0;
  };
  std::vector<List> lists(possible_keys >> unused_bits);
  log_.for_each([&](uint32_t byte, uint32_t entry) {
    List& list = lists[entry >> 8 >> unused_bits];
    encode_entry(byte - std::exchange(list.last_byte, byte), entry & 0xFF, [&](uint8_t) { ++list.position; });
  });

  // A bitmap is read so much faster that it is worth a little more room.
  constexpr uint32_t is_bitmap = ~uint32_t{0};
  const uint32_t dense_size = bitmap_size(item_count_);
  std::vector<uint32_t> starts{0};
  for (List& list : lists) {
    const uint32_t size = list.position * 4 >= dense_size * 3 ? dense_size : list.position;
    list = {size == dense_size ? is_bitmap : 0, starts.back()};
    starts.push_back(starts.back() + size);
  }

  std::vector<uint8_t> bytes(starts.back());
  log_.for_each([&](uint32_t byte, uint32_t entry) {
    List& list = lists[entry >> 8 >> unused_bits];
    if (list.last_byte == is_bitmap) {
      bytes[list.position + byte] |= entry & 0xFF;
      return;
    }
    uint8_t* next = bytes.data() + list.position;
    encode_entry(byte - std::exchange(list.last_byte, byte), entry & 0xFF,
                 [&](uint8_t value) { *next++ = value; });
    list.position = static_cast<uint32_t>(next - bytes.data());
  });
  log_ = {};
  file.add_section(bytes_of(starts));
  file.add_section(bytes_of(bytes));
}

}  // namespace descry::store
