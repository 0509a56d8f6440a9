#include "base/bitset.h"

#include <functional>

#include "base/vector_kernels.h"

namespace descry {

Bitset Bitset::full(size_t size) {
  Bitset all;
  all.words_.assign((size + 63) / 64, ~uint64_t{0});
  all.size_ = size;
  all.clear_past_size();
  return all;
}

void Bitset::set_range(size_t begin, size_t end) {
  for (; begin < end && begin % 64 != 0; ++begin) set(begin);
  for (; begin + 64 <= end; begin += 64) words_[begin / 64] = ~uint64_t{0};
  for (; begin < end; ++begin) set(begin);
}

void Bitset::flip() {
  for (uint64_t& word : words_) word = ~word;
  clear_past_size();
}

void Bitset::clear_past_size() {
  if (size_ % 64 != 0) words_.back() &= (uint64_t{1} << (size_ % 64)) - 1;
}

bool Bitset::any() const {
  return std::any_of(words_.begin(), words_.end(), [](uint64_t word) { return word != 0; });
}

size_t Bitset::count() const { return vector_kernels().count_bits(words_); }

Bitset& Bitset::operator&=(const Bitset& other) {
  std::transform(words_.begin(), words_.end(), other.words_.begin(), words_.begin(), std::bit_and());
  return *this;
}

Bitset& Bitset::operator|=(const Bitset& other) {
  std::transform(words_.begin(), words_.end(), other.words_.begin(), words_.begin(), std::bit_or());
  return *this;
}

Bitset& Bitset::operator-=(const Bitset& other) {
  std::transform(words_.begin(), words_.end(), other.words_.begin(), words_.begin(),
                 [](uint64_t kept, uint64_t removed) { return kept & ~removed; });
  return *this;
}

}  // namespace descry
