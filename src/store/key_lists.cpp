// A list is varint gaps between its items or, where that would be no smaller, a bitmap; its size says which.
#include "store/key_lists.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace descry::store {
namespace {

constexpr size_t key_count = size_t{1} << key_bits;

uint32_t bitmap_size(uint32_t item_count) { return (item_count + 63) / 64 * 8; }

uint32_t varint_size(uint32_t value) { return (std::bit_width(value) + 6) / 7; }

}  // namespace

KeyListsWriter::KeyListsWriter() : seen_(key_count / 64), item_keys_(key_count + 1) {}

void KeyListsWriter::end_item() {
  const std::span keys(item_keys_.data(), item_key_count_);
  log_.add_item(keys);
  for (const Key key : keys) seen_[key / 64] = 0;
  item_key_count_ = 0;
}

size_t KeyListsWriter::memory_needed() const { return log_.value_count() * (sizeof(Key) + 1); }

void KeyListsWriter::write(CheckedFileWriter& file) {
  // Fewer lists for a small segment, whose table would otherwise outweigh them.
  const unsigned unused_bits =
      key_bits - std::min<unsigned>(key_bits, std::bit_width(log_.value_count() / 8));
  struct List {
    uint32_t items_passed = 0;
    uint32_t position = 0;
  };
  std::vector<List> lists(key_count >> unused_bits);
  log_.for_each([&](uint32_t item, Key key) {
    List& list = lists[key >> unused_bits];
    list.position += varint_size(item + 1 - list.items_passed);
    list.items_passed = item + 1;
  });

  constexpr uint32_t is_bitmap = ~uint32_t{0};
  const uint32_t dense_size = bitmap_size(log_.item_count());
  std::vector<uint32_t> starts{0};
  for (List& list : lists) {
    const uint32_t size = std::min(list.position, dense_size);
    list = {size == dense_size ? is_bitmap : 0, starts.back()};
    starts.push_back(starts.back() + size);
  }

  std::vector<uint8_t> bytes(starts.back());
  log_.for_each([&](uint32_t item, Key key) {
    List& list = lists[key >> unused_bits];
    if (list.items_passed == is_bitmap) {
      bytes[list.position + item / 8] |= 1U << (item % 8);
      return;
    }
    for (uint32_t gap = item + 1 - list.items_passed; gap != 0; gap >>= 7) {
      bytes[list.position++] = static_cast<uint8_t>(gap >= 0x80 ? gap | 0x80 : gap);
    }
    list.items_passed = item + 1;
  });
  log_ = {};
  file.add_section(bytes_of(starts));
  file.add_section(bytes_of(bytes));
}

KeyLists::KeyLists(Section starts, Section lists, uint32_t item_count)
    : starts_(starts), lists_(lists), item_count_(item_count) {
  const uint32_t list_count = starts_.size() - 1;
  if (!std::has_single_bit(list_count) || list_count > key_count) throw_malformed();
  unused_bits_ = key_bits - std::countr_zero(list_count);
}

Range KeyLists::list_of(Key key) const {
  const std::span<const uint32_t> bounds = starts_.slice(key >> unused_bits_, 2);
  return {bounds[0], bounds[1]};
}

uint32_t KeyLists::weight(Key key) const { return list_of(key).size(); }

bool KeyLists::is_dense(uint32_t list_weight) const { return list_weight == bitmap_size(item_count_); }

void KeyLists::add_to(Key key, Bitset& items) const {
  const Range list = list_of(key);
  if (list.size() == 0) return;
  const std::string_view bytes = lists_.bytes(list.begin, list.size());
  if (is_dense(list.size())) {
    const std::span<uint64_t> words = items.words();
    for (size_t at = 0; at < words.size(); ++at) {
      uint64_t word = 0;
      std::memcpy(&word, bytes.data() + at * 8, 8);
      words[at] |= word;
    }
    if (item_count_ % 64 != 0 && words.back() >> (item_count_ % 64) != 0) throw_malformed();
    return;
  }
  Decoder decoder(bytes);
  for (uint64_t items_passed = 0; !decoder.done();) {
    items_passed += decoder.varint();
    if (items_passed - 1 >= item_count_) throw_malformed();
    items.set(items_passed - 1);
  }
}

Bitset KeyLists::having_all(std::span<const Key> keys) const {
  if (keys.empty()) return Bitset::full(item_count_);
  std::vector<std::pair<uint32_t, Key>> lightest_first;
  lightest_first.reserve(keys.size());
  for (const Key key : keys) lightest_first.emplace_back(weight(key), key);
  std::sort(lightest_first.begin(), lightest_first.end());

  Bitset items(item_count_);
  add_to(lightest_first.front().second, items);
  Bitset others(item_count_);
  for (const auto& [size, key] : std::span(lightest_first).subspan(1)) {
    // Examining an item costs the caller about as much as decoding 400 bytes of a list.
    const size_t left = items.count();
    if (left == 0) break;
    if (!is_dense(size) && size > left * 400) continue;
    others.clear();
    add_to(key, others);
    items &= others;
  }
  return items;
}

}  // namespace descry::store
