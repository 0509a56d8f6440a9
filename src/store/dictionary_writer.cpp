#include "store/dictionary_writer.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <memory_resource>
#include <numeric>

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
    const std::string unicode = is_ascii(text) ? std::string() : fold_case(text);
    if (!unicode.empty()) text = unicode;
    std::array<uint64_t, 2> prefix{};
    for (size_t at = 0; at < std::min<size_t>(16, text.size()); ++at) {
      prefix[at / 8] |= uint64_t{static_cast<uint8_t>(ascii_lower(text[at]))} << (56 - at % 8 * 8);
    }
    return prefix;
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
  Inversion(ItemLog log, unsigned payload_bits, uint32_t entry_count)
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

void encode_occurrences(std::span<const uint32_t> postings, std::string& bytes) {
  uint32_t previous = 0;
  for (size_t at = 0; at < postings.size();) {
    uint32_t merged = postings[at++];
    while (at < postings.size() && (postings[at] ^ merged) >> usage_bits == 0) merged |= postings[at++];
    put_varint(bytes, merged - previous);
    previous = merged >> usage_bits << usage_bits;
  }
}

void encode_definitions(std::span<const uint32_t> postings, std::string& bytes) {
  uint32_t previous = 0;
  for (const uint32_t posting : postings) {
    put_varint(bytes, posting - previous);
    previous = posting >> kind_bits << kind_bits;
  }
}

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
  block_stamp_ += 1U << usage_bits;
}

size_t DictionaryWriter::memory_needed() const {
  constexpr size_t for_each_entry = 56;
  return interner_->size() * for_each_entry + interner_->text_bytes() * 3 / 2 +
         (word_log_.value_count() + definition_log_.value_count()) * sizeof(uint32_t);
}

void DictionaryWriter::write(CheckedFileWriter& file) {
  const std::vector<uint32_t> order = interner_->sorted();
  const Inversion occurrences(std::move(word_log_), usage_bits, interner_->size());
  const Inversion definitions(std::move(definition_log_), kind_bits, interner_->size());

  std::string entries;
  std::vector<DictionaryGroup> groups;
  KeyListsWriter trigrams;
  std::string postings;
  std::string folded;
  const auto start_group = [&] {
    groups.push_back({static_cast<uint32_t>(entries.size()), static_cast<uint32_t>(file.section_size())});
  };
  for (size_t first = 0; first < order.size(); first += entries_per_group) {
    start_group();
    postings.clear();
    std::string_view previous;
    for (const uint32_t entry :
         std::span(order).subspan(first, std::min(entries_per_group, order.size() - first))) {
      const std::string_view text = interner_->text(entry);
      const size_t shared = shared_prefix_size(text, previous);
      const size_t occurrences_start = postings.size();
      encode_occurrences(occurrences.of(entry), postings);
      const size_t definitions_start = postings.size();
      encode_definitions(definitions.of(entry), postings);
      const size_t definitions_size = postings.size() - definitions_start;

      entries += static_cast<char>(shared);
      put_string(entries, text.substr(shared));
      put_varint(entries, (definitions_start - occurrences_start) << 1 | (definitions_size != 0 ? 1 : 0));
      if (definitions_size != 0) put_varint(entries, definitions_size);
      add_trigrams(text, shared, folded, trigrams);
      previous = text;
    }
    file.append(postings);
    trigrams.end_item();
  }
  start_group();
  file.end_section();
  file.add_section(entries);
  file.add_section(bytes_of(groups));
  trigrams.write(file);
}

}  // namespace descry::store
