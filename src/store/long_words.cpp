#include "store/long_words.h"

#include <algorithm>

#include "base/unicode.h"
#include "store/trigrams.h"

namespace descry::store {
namespace {

constexpr size_t stretch_size = 1024;
// The pieces of a word overlap, so any run of this many trigrams lies in one of them.
constexpr size_t trigrams_in_overlap = 30;

}  // namespace

LongWords::LongWords(const CheckedFile& file, size_t first_section, uint32_t block_count)
    : stretch_blocks_(file.section(first_section)),
      trigrams_(file.section(first_section + 1), file.section(first_section + 2), stretch_blocks_.size()),
      block_count_(block_count) {}

void LongWords::add_blocks_having(std::span<const Key> trigrams, Bitset& blocks) const {
  if (stretch_blocks_.size() == 0) return;
  const std::span<const Key> first = trigrams.first(std::min(trigrams.size(), trigrams_in_overlap));
  trigrams_.having_all(first).for_each([&](uint32_t stretch) {
    if (stretch_blocks_[stretch] >= block_count_) throw_malformed();
    blocks.set(stretch_blocks_[stretch]);
  });
}

void LongWordsWriter::add(std::string_view word, BlockId block) {
  const std::string folded = fold_case(word);
  for (size_t start = 0; start < folded.size(); start += stretch_size) {
    if (stretch_blocks_.empty() || stretch_blocks_.back() != block || stretch_fill_ >= stretch_size) {
      if (!stretch_blocks_.empty()) trigrams_.end_item();
      stretch_blocks_.push_back(block);
      stretch_fill_ = 0;
    }
    const std::string_view piece =
        std::string_view(folded).substr(start, stretch_size + trigrams_in_overlap + 1);
    const Ending ending = start + piece.size() == folded.size() ? Ending::closed : Ending::open;
    for_each_trigram(piece, ending, [&](Key key) { trigrams_.add(key); });
    stretch_fill_ += piece.size();
  }
}

void LongWordsWriter::write(CheckedFileWriter& file) {
  if (!stretch_blocks_.empty()) trigrams_.end_item();
  file.add_section(bytes_of(stretch_blocks_));
  trigrams_.write(file);
}

}  // namespace descry::store
