#include "store/dictionary_writer.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <memory_resource>
#include <numeric>
#include <utility>

#include "base/hash.h"
#include "base/unicode.h"
#include "store/key_lists_writer.h"
#include "store/trigrams.h"

namespace descry::store {

// Numbers distinct texts in order of arrival.
class DictionaryWriter::Interner {
 public:
  uint32_t intern(std::string_view text) {
    if (const auto found = set_.find(text); found != set_.end()) return (*found)->number;
    void* room = arena_.allocate(sizeof(Interned) + text.size(), alignof(Interned));
    auto* interned =
        new (room) Interned{static_cast<uint32_t>(all_.size()), static_cast<uint32_t>(text.size())};
    text.copy(reinterpret_cast<char*>(interned + 1), text.size());
    set_.insert(interned);
    all_.push_back(interned);
    text_bytes_ += text.size();
    return interned->number;
  }

  uint32_t size() const { return static_cast<uint32_t>(all_.size()); }
  size_t text_bytes() const { return text_bytes_; }
  std::string_view text(uint32_t number) const { return text_of(all_[number]); }

  // The numbers in dictionary order. Ends interning.
  std::vector<uint32_t> sorted() {
    set_ = {};
    struct Keyed {
      std::array<uint64_t, 2> prefix;
      const Interned* interned;
    };
    std::vector<Keyed> keyed;
    keyed.reserve(all_.size());
    for (const Interned* interned : all_) keyed.push_back({folded_prefix(text_of(interned)), interned});
    std::sort(keyed.begin(), keyed.end(), [](const Keyed& left, const Keyed& right) {
      if (left.prefix[0] != right.prefix[0]) return left.prefix[0] < right.prefix[0];
      if (left.prefix[1] != right.prefix[1]) return left.prefix[1] < right.prefix[1];
      const int order = compare_folded(text_of(left.interned), text_of(right.interned));
      return order != 0 ? order < 0 : text_of(left.interned) < text_of(right.interned);
    });
    std::vector<uint32_t> numbers;
    numbers.reserve(keyed.size());
    for (const Keyed& item : keyed) numbers.push_back(item.interned->number);
    return numbers;
  }

 private:
  // The text follows it in memory.
  struct Interned {
    uint32_t number;
    uint32_t size;
  };
  static std::string_view text_of(std::string_view text) { return text; }
  static std::string_view text_of(const Interned* interned) {
    return {reinterpret_cast<const char*>(interned + 1), interned->size};
  }
  struct Hash {
    using is_transparent = void;
    using is_avalanching = void;
    size_t operator()(const auto& key) const { return hash64(text_of(key)); }
  };
  struct Equal {
    using is_transparent = void;
    bool operator()(const auto& left, const auto& right) const { return text_of(left) == text_of(right); }
  };

  static std::array<uint64_t, 2> folded_prefix(std::string_view text) {
    std::array<char, 2 * sizeof(uint64_t)> start{};
    (is_ascii(text) ? text : std::string_view(fold_case(text))).copy(start.data(), start.size());
    for (char& byte : start) byte = ascii_lower(byte);
    const std::string_view folded(start.data(), start.size());
    return {sorting_prefix(folded), sorting_prefix(folded.substr(sizeof(uint64_t)))};
  }

  std::pmr::monotonic_buffer_resource arena_;
  boost::unordered_flat_set<const Interned*, Hash, Equal> set_;
  std::vector<const Interned*> all_;
  size_t text_bytes_ = 0;
};

namespace {

// A log turned inside out: for each entry its blocks, ascending, with the payload in the low bits.
class Inversion {
 public:
  Inversion(const ItemLog& log, unsigned payload_bits, uint32_t entry_count)
      : starts_(entry_count + 2), postings_(log.value_count()) {
    log.for_each([&](uint32_t, uint32_t value) { ++starts_[(value >> payload_bits) + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    log.for_each([&](uint32_t block, uint32_t value) {
      postings_[starts_[(value >> payload_bits) + 1]++] =
          block << payload_bits | value % (1U << payload_bits);
    });
  }

  std::span<const uint32_t> of(uint32_t entry) const {
    return std::span(postings_).subspan(starts_[entry], starts_[entry + 1] - starts_[entry]);
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> postings_;
};

// Takes one block's signs off the front, and gives their posting.
uint32_t take_occurrence(std::span<const uint32_t>& logged) {
  constexpr unsigned sign_bits = DictionaryWriter::sign_bits;
  const uint32_t block = logged.front() >> sign_bits;
  unsigned signs = 0;
  for (; !logged.empty() && logged.front() >> sign_bits == block; logged = logged.subspan(1))
    signs |= logged.front() % (1U << sign_bits);
  static_assert(WordUsage(DictionaryWriter::in_code) == WordUsage::in_code &&
                WordUsage(DictionaryWriter::outside_code) == WordUsage::outside_code);
  const bool is_called = (signs & DictionaryWriter::may_be_call) != 0;
  return block << usage_bits | (is_called ? static_cast<unsigned>(WordUsage::called) : signs);
}

uint32_t take_definition(std::span<const uint32_t>& logged) {
  return std::exchange(logged, logged.subspan(1)).front();
}

// Appends all but the first posting to `tail`, and returns the first.
template <unsigned payload_bits, auto take_posting>
uint32_t encode_postings(std::span<const uint32_t> logged, std::string& tail) {
  uint32_t first = 0;
  uint32_t previous = 0;
  for (bool is_first = true; !logged.empty(); is_first = false) {
    const uint32_t posting = take_posting(logged);
    if (is_first) {
      first = posting;
    } else {
      put_varint(tail, posting - previous);
    }
    previous = posting >> payload_bits << payload_bits;
  }
  return first;
}

// One group's entries. Neighbours in the dictionary often first occur near each other, so blocks are
// differences.
struct GroupEncoder {
  void add(std::string_view text, size_t shared, std::span<const uint32_t> occurrences,
           std::span<const uint32_t> definitions) {
    texts += static_cast<char>(shared);
    texts += static_cast<char>(text.size() - shared);
    texts += text.substr(shared);

    const size_t start = tails.size();
    const uint32_t occurring = encode_postings<usage_bits, take_occurrence>(occurrences, tails);
    const size_t occurrences_size = tails.size() - start;
    const uint32_t defining = encode_postings<kind_bits, take_definition>(definitions, tails);
    const size_t definitions_size = tails.size() - start - occurrences_size;

    const uint64_t first_block = occurrences.empty() ? defining >> kind_bits : occurring >> usage_bits;
    const uint64_t step = zigzag(first_block - std::exchange(block, first_block));
    // A size of 0 marks a name that is not a word.
    const bool has_size = occurrences_size > 0 || occurrences.empty();
    put_varint(heads, (step << usage_bits | occurring % (1U << usage_bits)) << 2 | (has_size ? 2 : 0) |
                          (definitions.empty() ? 0 : 1));
    if (has_size) put_varint(heads, occurrences_size);
    if (definitions.empty()) return;
    put_varint(heads, (zigzag((defining >> kind_bits) - block) << kind_bits | defining % (1U << kind_bits))
                              << 1 |
                          (definitions_size > 0 ? 1 : 0));
    if (definitions_size > 0) put_varint(heads, definitions_size);
  }

  std::string texts;
  std::string heads;
  std::string tails;
  uint64_t block = 0;
};

}  // namespace

DictionaryWriter::DictionaryWriter()
    : interner_(std::make_unique<Interner>()), recent_(size_t{1} << recent_bits), words_(1024) {}

DictionaryWriter::~DictionaryWriter() = default;

uint32_t DictionaryWriter::intern(std::string_view text) { return interner_->intern(text); }

void DictionaryWriter::add_definition(std::string_view name, lang::Kind kind) {
  definitions_.push_back(intern(name) << kind_bits | static_cast<uint32_t>(kind));
}

void DictionaryWriter::end_block() {
  word_log_.add_item(std::span(words_).first(word_count_));
  word_count_ = 0;
  std::sort(definitions_.begin(), definitions_.end());
  definitions_.erase(std::unique(definitions_.begin(), definitions_.end()), definitions_.end());
  definition_log_.add_item(definitions_);
  definitions_.clear();
  block_stamp_ += 1U << sign_bits;
}

size_t DictionaryWriter::memory_needed() const {
  constexpr size_t for_each_entry = 56;
  return interner_->size() * for_each_entry + interner_->text_bytes() * 3 / 2 +
         (word_log_.value_count() + definition_log_.value_count()) * sizeof(uint32_t);
}

void DictionaryWriter::write(CheckedFileWriter& file) {
  const std::vector<uint32_t> order = interner_->sorted();
  const Inversion occurrences(std::exchange(word_log_, {}), sign_bits, interner_->size());
  const Inversion definitions(std::exchange(definition_log_, {}), kind_bits, interner_->size());

  std::string entries;
  std::vector<DictionaryGroup> groups;
  KeyListsWriter trigrams;
  std::string folded;
  const auto start_group = [&](std::string_view first_text) {
    groups.push_back({sorting_prefix(fold_case(first_text)), static_cast<uint32_t>(entries.size()),
                      static_cast<uint32_t>(file.section_size())});
  };
  for (size_t first = 0; first < order.size(); first += entries_per_group) {
    start_group(interner_->text(order[first]));
    const auto members = std::span(order).subspan(first, std::min(entries_per_group, order.size() - first));
    GroupEncoder group;
    std::string_view previous;
    for (const uint32_t entry : members) {
      const std::string_view text = interner_->text(entry);
      const size_t shared = shared_prefix_size(text, previous);
      group.add(text, shared, occurrences.of(entry), definitions.of(entry));
      add_trigrams(text, shared, folded, trigrams);
      previous = text;
    }
    put_varint(entries, members.size());
    entries.append(group.texts).append(group.heads);
    file.append(group.tails);
    trigrams.end_item();
  }
  start_group({});
  file.end_section();
  file.add_section(entries);
  file.add_section(bytes_of(groups));
  // ASCII words have only 50,653 possible trigrams.
  constexpr unsigned trigram_bits = 16;
  trigrams.write(file, trigram_bits);
}

}  // namespace descry::store
