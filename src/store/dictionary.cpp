#include "store/dictionary.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/unicode.h"

namespace descry::store {

int compare_folded(std::string_view left, std::string_view right) {
  const size_t common = std::min(left.size(), right.size());
  size_t at = 0;
  while (at + 8 <= common && std::memcmp(left.data() + at, right.data() + at, 8) == 0) at += 8;
  for (; at < common; ++at) {
    if (left[at] == right[at]) continue;
    if (!is_ascii(left[at]) || !is_ascii(right[at])) return fold_case(left).compare(fold_case(right));
    if (const int difference = ascii_lower(left[at]) - ascii_lower(right[at]); difference != 0)
      return difference;
  }
  return left.size() == right.size() ? 0 : (left.size() < right.size() ? -1 : 1);
}

Dictionary::Dictionary(const CheckedFile& file, size_t first_section, uint32_t block_count)
    : postings_(file.section(first_section)),
      entries_(file.section(first_section + 1)),
      groups_(file.section(first_section + 2)),
      block_count_(block_count) {
  if (groups_.size() == 0) throw_malformed();
  trigrams_ = KeyLists(file.section(first_section + 3), file.section(first_section + 4), group_count());
}

Decoder Dictionary::entries_of(uint32_t group) const {
  const std::span<const DictionaryGroup> bounds = groups_.slice(group, 2);
  return Decoder(entries_.bytes(bounds[0].entries_start, bounds[1].entries_start - bounds[0].entries_start));
}

bool Dictionary::for_each_in_group(uint32_t group, const Visitor& visit) const {
  std::array<char, max_word_size> text;
  size_t size = 0;
  uint64_t postings_start = groups_[group].postings_start;
  for (Decoder decoder = entries_of(group); !decoder.done();) {
    const auto shared = static_cast<uint8_t>(decoder.bytes(1)[0]);
    const std::string_view rest = decoder.string();
    if (shared > size || shared + rest.size() > text.size()) throw_malformed();
    size = shared + rest.copy(text.data() + shared, rest.size());

    const uint32_t sizes = decoder.varint32();
    const uint32_t occurrences_size = sizes >> 1;
    const uint32_t definitions_size = (sizes & 1) != 0 ? decoder.varint32() : 0;
    if (!visit({{text.data(), size},
                {postings_, postings_start, occurrences_size, block_count_},
                {postings_, postings_start + occurrences_size, definitions_size, block_count_}})) {
      return false;
    }
    postings_start += uint64_t{occurrences_size} + definitions_size;
  }
  return true;
}

uint32_t Dictionary::group_at(std::string_view folded) const {
  uint32_t low = 0;
  for (uint32_t high = group_count(); high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    Decoder first_entry = entries_of(middle);
    first_entry.bytes(1);
    (compare_folded(first_entry.string(), folded) < 0 ? low : high) = middle;
  }
  return low;
}

void Dictionary::for_each_from(std::string_view folded, const Visitor& visit) const {
  bool reached = false;
  const auto skip_smaller = [&](const DictionaryEntry& entry) {
    reached = reached || compare_folded(entry.text, folded) >= 0;
    return !reached || visit(entry);
  };
  const Visitor skipping = std::cref(skip_smaller);
  for (uint32_t group = group_at(folded); group < group_count(); ++group) {
    if (!for_each_in_group(group, reached ? visit : skipping)) return;
  }
}

void Dictionary::for_each_equal(std::string_view folded, const Visitor& visit) const {
  for_each_from(folded, [&](const DictionaryEntry& entry) {
    return compare_folded(entry.text, folded) == 0 && visit(entry);
  });
}

void Dictionary::for_each_with_prefix(std::string_view folded, const Visitor& visit) const {
  for_each_from(folded, [&](const DictionaryEntry& entry) {
    const bool has_prefix = is_ascii(entry.text)
                                ? compare_folded(entry.text.substr(0, folded.size()), folded) == 0
                                : fold_case(entry.text).starts_with(folded);
    return has_prefix && visit(entry);
  });
}

}  // namespace descry::store
