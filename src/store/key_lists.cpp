#include "store/key_lists.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace descry::store {

KeyLists::KeyLists(Section starts, Section lists, uint32_t item_count)
    : starts_(starts), lists_(lists), item_count_(item_count) {
  const uint32_t list_count = starts_.size() - 1;
  if (!std::has_single_bit(list_count) || list_count > 1U << key_bits) throw_malformed();
  unused_bits_ = key_bits - std::countr_zero(list_count);
}

Range KeyLists::list_of(Key key) const {
  const std::span<const uint32_t> bounds = starts_.slice(key >> unused_bits_, 2);
  return {bounds[0], bounds[1]};
}

uint32_t KeyLists::weight(Key key) const { return list_of(key).size(); }

void KeyLists::add_to(Key key, Bitset& items) const {
  const Range list = list_of(key);
  if (list.size() == 0) return;
  const std::string_view bytes = lists_.bytes(list.begin, list.size());
  const std::span<uint64_t> words = items.words();
  if (is_dense(list.size())) {
    for (size_t at = 0; at < words.size(); ++at) {
      uint64_t word = 0;
      std::memcpy(&word, bytes.data() + at * 8, 8);
      words[at] |= word;
    }
  } else {
    uint64_t byte = 0;
    for (Decoder decoder(bytes); !decoder.done();) {
      const uint64_t entry = decoder.varint();
      const bool is_single = (entry & 1) == 0;
      byte += entry >> (is_single ? 4 : 1);
      if (byte >= words.size() * 8) throw_malformed();
      const uint64_t mask = is_single ? 1U << (entry >> 1 & 7) : static_cast<uint8_t>(decoder.bytes(1)[0]);
      words[byte / 8] |= mask << (byte % 8 * 8);
    }
  }
  if (item_count_ % 64 != 0 && words.back() >> (item_count_ % 64) != 0) throw_malformed();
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
