#include "store/dictionary.h"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <cstring>
#include <vector>

#include "base/unicode.h"

namespace descry::store {
namespace {

// Reads and writes up to GroupReader::overrun bytes too many, which is faster than being exact.
// In a mapped file, the footer always follows.
void copy_and_overrun(std::string_view bytes, char* target) {
  size_t at = 0;
  do {
    std::array<char, GroupReader::overrun> piece;
    std::memcpy(piece.data(), bytes.data() + at, piece.size());
    std::memcpy(target + at, piece.data(), piece.size());
    at += GroupReader::overrun;
  } while (at < bytes.size());
}

}  // namespace

uint64_t sorting_prefix(std::string_view folded) {
  std::array<unsigned char, sizeof(uint64_t)> bytes{};
  std::copy_n(folded.begin(), std::min(folded.size(), bytes.size()), bytes.begin());
  return boost::endian::load_big_u64(bytes.data());
}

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

GroupReader::GroupReader(const Dictionary& dictionary, uint32_t group)
    : dictionary_(dictionary),
      decoder_(dictionary.entries_of(group)),
      size_(decoder_.below(entries_per_group + 1)),
      tails_start_(dictionary.groups_[group].postings_start) {
  starts_[0] = 0;
  std::string_view previous(texts_.data(), 0);
  for (uint32_t number = 0; number < size_; ++number) {
    const std::string_view sizes = decoder_.bytes(2);
    const auto shared = static_cast<uint8_t>(sizes[0]);
    const std::string_view rest = decoder_.bytes(static_cast<uint8_t>(sizes[1]));
    if (shared > previous.size() || shared + rest.size() > max_word_size) throw_malformed();
    char* text = texts_.data() + starts_[number];
    copy_and_overrun(previous.substr(0, shared), text);
    copy_and_overrun(rest, text + shared);
    previous = {text, shared + rest.size()};
    text[previous.size()] = '\n';
    starts_[number + 1] = starts_[number] + previous.size() + 1;
  }
}

template <unsigned payload_bits>
Postings<payload_bits> GroupReader::read_postings(uint64_t first, bool has_tail) {
  const uint32_t size = has_tail ? decoder_.varint32() : 0;
  if (has_tail && size == 0) return {};
  tails_start_ += size;
  return {first, {&dictionary_.postings_, tails_start_ - size, size}, dictionary_.block_count_};
}

DictionaryEntry GroupReader::entry(uint32_t number) {
  DictionaryEntry entry;
  for (; entries_read_ <= number; ++entries_read_) {
    entry = {.text = text(number)};
    const uint64_t head = decoder_.varint();
    block_ += unzigzag(head >> (usage_bits + 2));
    const unsigned usage = (head >> 2) % (1U << usage_bits);
    entry.occurrences = read_postings<usage_bits>(block_ << usage_bits | usage, (head & 2) != 0);
    if ((head & 1) == 0) continue;
    const uint64_t defining = decoder_.varint();
    const uint64_t block = block_ + unzigzag(defining >> (kind_bits + 1));
    entry.definitions = read_postings<kind_bits>(block << kind_bits | (defining >> 1) % (1U << kind_bits),
                                                 (defining & 1) != 0);
  }
  return entry;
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

void Dictionary::for_each_in_group(uint32_t group, const Visitor& visit) const {
  GroupReader reader(*this, group);
  for (uint32_t number = 0; number < reader.size() && visit(reader.entry(number));) ++number;
}

// A binary search for the group where a text would first stand, one step at a time.
class GroupSearch {
 public:
  GroupSearch(const Dictionary& dictionary, std::string_view folded)
      : dictionary_(&dictionary),
        folded_(folded),
        prefix_(sorting_prefix(folded)),
        high_(dictionary.group_count()) {}

  bool is_done() const { return high_ - low_ <= 1; }
  uint32_t group() const { return low_; }

  // Starts loading what the next step will read, or once it is done, the group.
  void prefetch() const {
    constexpr uint64_t usual_group_size = 512;
    const DictionaryGroup& group = dictionary_->groups_[middle()];
    if (is_done() || group.prefix == prefix_)
      dictionary_->entries_.prefetch(group.entries_start, is_done() ? usual_group_size : 1);
  }

  void step() {
    const uint32_t group = middle();
    (starts_before_text(group) ? low_ : high_) = group;
  }

 private:
  uint32_t middle() const { return low_ + (high_ - low_) / 2; }

  bool starts_before_text(uint32_t group) const {
    if (const uint64_t prefix = dictionary_->groups_[group].prefix; prefix != prefix_)
      return prefix < prefix_;
    Decoder first_entry = dictionary_->entries_of(group);
    const auto size = static_cast<uint8_t>(first_entry.bytes(3)[2]);
    return compare_folded(first_entry.bytes(size), folded_) < 0;
  }

  const Dictionary* dictionary_;
  std::string_view folded_;
  uint64_t prefix_;
  uint32_t low_ = 0;
  uint32_t high_;
};

uint32_t Dictionary::group_at(std::string_view folded) const {
  GroupSearch search(*this, folded);
  while (!search.is_done()) search.step();
  return search.group();
}

void for_each_equal_in(std::span<const Dictionary* const> dictionaries, std::string_view folded,
                       const std::function<void(size_t, const DictionaryEntry&)>& visit) {
  std::vector<GroupSearch> searches;
  searches.reserve(dictionaries.size());
  for (const Dictionary* dictionary : dictionaries) searches.emplace_back(*dictionary, folded);
  for (bool is_done = false; !std::exchange(is_done, true);) {
    for (const GroupSearch& search : searches) search.prefetch();
    for (GroupSearch& search : searches) {
      if (search.is_done()) continue;
      search.step();
      is_done = false;
    }
  }
  for (size_t at = 0; at < dictionaries.size(); ++at) {
    for (uint32_t group = searches[at].group(); group < dictionaries[at]->group_count(); ++group) {
      GroupReader reader(*dictionaries[at], group);
      const auto order_of = [&](uint32_t number) { return compare_folded(reader.text(number), folded); };
      uint32_t number =
          *std::partition_point(boost::counting_iterator(0U), boost::counting_iterator(reader.size()),
                                [&](uint32_t each) { return order_of(each) < 0; });
      for (; number < reader.size() && order_of(number) == 0; ++number) visit(at, reader.entry(number));
      if (number < reader.size()) break;
    }
  }
}

void Dictionary::for_each_from(std::string_view folded, const Visitor& visit) const {
  bool reached = false;
  for (uint32_t group = group_at(folded); group < group_count(); ++group) {
    GroupReader reader(*this, group);
    for (uint32_t number = 0; number < reader.size(); ++number) {
      reached = reached || compare_folded(reader.text(number), folded) >= 0;
      if (reached && !visit(reader.entry(number))) return;
    }
  }
}

void Dictionary::for_each_equal(std::string_view folded, const Visitor& visit) const {
  bool goes_on = true;
  for_each_equal_in(std::array{this}, folded,
                    [&](size_t, const DictionaryEntry& entry) { goes_on = goes_on && visit(entry); });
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
