// A segment's words and defined names, each with the blocks that hold it.
// Entries are sorted by their folded text, and front-coded in groups that trigram lists point to.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "lang/definition.h"
#include "store/checked_file.h"
#include "store/key_lists.h"

namespace descry::store {

using BlockId = uint32_t;

// How a block uses a word.
enum class WordUsage : uint8_t {
  called,  // In code, where it may be a call. Whether it also stands outside code is not kept.
  in_code,
  outside_code,
  in_code_and_outside,
};
constexpr unsigned usage_bits = 2;
constexpr bool is_in_code(unsigned usage) { return WordUsage(usage) != WordUsage::outside_code; }
constexpr bool may_be_outside_code(unsigned usage) { return WordUsage(usage) != WordUsage::in_code; }
constexpr bool may_be_called(unsigned usage) { return WordUsage(usage) == WordUsage::called; }

constexpr unsigned kind_bits = 5;
static_assert(lang::kind_count <= 1U << kind_bits);

// Ascending blocks, each with a payload of `payload_bits`. The first is kept with its entry, as most have no
// other.
template <unsigned payload_bits>
class Postings {
 public:
  // Where the others are.
  struct Tail {
    const Section* section = nullptr;
    uint64_t start = 0;
    uint32_t size = 0;
  };

  Postings() = default;
  Postings(uint64_t first, Tail tail, uint32_t block_count)
      : first_(first), tail_(tail), block_count_(block_count) {}

  bool empty() const { return tail_.section == nullptr; }
  // About the number of blocks, and never less.
  uint32_t weight() const { return empty() ? 0 : 1 + tail_.size; }

  // Calls `visit(block, payload)` until it returns false. Returns whether it reached the end.
  template <class Visit>
  bool for_each(const Visit& visit) const {
    if (empty()) return true;
    Decoder decoder(tail_.section->bytes(tail_.start, tail_.size));
    for (uint64_t block = 0, entry = first_;; entry = decoder.varint()) {
      block += entry >> payload_bits;
      if (block >= block_count_) throw_malformed();
      if (!visit(static_cast<BlockId>(block), static_cast<unsigned>(entry) % (1U << payload_bits)))
        return false;
      if (decoder.done()) return true;
    }
  }

 private:
  uint64_t first_ = 0;
  Tail tail_;
  uint32_t block_count_ = 0;
};

struct DictionaryEntry {
  std::string_view text;             // Valid only during the visit.
  Postings<usage_bits> occurrences;  // The payload is a WordUsage. Empty for a name that is not one word.
  Postings<kind_bits> definitions;   // The payload is a lang::Kind; a block comes once for each kind.
};

// A longer word, such as a line of hex digits, is left to long_words.h.
constexpr size_t max_word_size = 255;

// The first bytes of a folded text, as a number that sorts as they do.
uint64_t sorting_prefix(std::string_view folded);

struct DictionaryGroup {
  uint64_t prefix;  // Of its first entry. A search mostly needs nothing else.
  uint32_t entries_start;
  uint32_t postings_start;
};
constexpr size_t entries_per_group = 32;

class Dictionary;

// One group, with its texts spelled out side by side, so that they can be searched in one pass.
class GroupReader {
 public:
  static constexpr size_t overrun = 32;

  GroupReader(const Dictionary& dictionary, uint32_t group);

  uint32_t size() const { return size_; }
  // Each is followed by a line end.
  std::string_view texts() const { return {texts_.data(), starts_[size_]}; }
  uint32_t start_of(uint32_t number) const { return starts_[number]; }
  std::string_view text(uint32_t number) const {
    return Range{starts_[number], starts_[number + 1] - 1}.of(texts());
  }
  // Each call must ask for a later entry than the call before.
  DictionaryEntry entry(uint32_t number);

 private:
  template <unsigned payload_bits>
  Postings<payload_bits> read_postings(uint64_t first, bool has_tail);

  const Dictionary& dictionary_;
  Decoder decoder_;
  uint32_t size_;
  std::array<uint32_t, entries_per_group + 1> starts_;
  std::array<char, entries_per_group*(max_word_size + 1) + overrun> texts_;
  uint32_t entries_read_ = 0;
  uint64_t block_ = 0;
  uint64_t tails_start_;
};

class Dictionary {
 public:
  // Returns whether to go on.
  using Visitor = std::function<bool(const DictionaryEntry&)>;

  Dictionary() = default;
  Dictionary(const CheckedFile& file, size_t first_section, uint32_t block_count);
  static constexpr size_t section_count = 5;

  // In order, the entries whose folded text is `folded`, starts with it, or is not less than it.
  void for_each_equal(std::string_view folded, const Visitor& visit) const;
  void for_each_with_prefix(std::string_view folded, const Visitor& visit) const;
  void for_each_from(std::string_view folded, const Visitor& visit) const;

  // For each trigram key (see trigrams.h), the groups with an entry whose folded text has it.
  const KeyLists& trigrams() const { return trigrams_; }
  uint32_t group_count() const { return groups_.size() - 1; }
  void for_each_in_group(uint32_t group, const Visitor& visit) const;

  // The group where an entry with this folded text would first stand.
  uint32_t group_at(std::string_view folded) const;

 private:
  friend class GroupReader;
  friend class GroupSearch;
  Decoder entries_of(uint32_t group) const;

  Section postings_;
  Section entries_;
  Records<DictionaryGroup> groups_;
  KeyLists trigrams_;
  uint32_t block_count_ = 0;
};

// Calls `visit(place, entry)` for each dictionary's entries whose folded text is `folded`. The dictionaries
// are searched side by side, so that their waits for memory overlap.
void for_each_equal_in(std::span<const Dictionary* const> dictionaries, std::string_view folded,
                       const std::function<void(size_t, const DictionaryEntry&)>& visit);

// Orders texts as their folded forms are ordered.
int compare_folded(std::string_view left, std::string_view right);

}  // namespace descry::store
