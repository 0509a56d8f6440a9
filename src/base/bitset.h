// A set of small integers, one bit each. Operands of a binary operation have the same size.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace descry {

class Bitset {
 public:
  Bitset() = default;
  explicit Bitset(size_t size) : words_((size + 63) / 64), size_(size) {}
  static Bitset full(size_t size);

  size_t size() const { return size_; }
  bool test(size_t index) const { return (words_[index / 64] >> (index % 64) & 1) != 0; }
  void set(size_t index) { words_[index / 64] |= uint64_t{1} << (index % 64); }
  void reset(size_t index) { words_[index / 64] &= ~(uint64_t{1} << (index % 64)); }
  void set_range(size_t begin, size_t end);
  void flip();
  void clear() { std::fill(words_.begin(), words_.end(), 0); }

  bool any() const;
  size_t count() const;
  Bitset& operator&=(const Bitset& other);
  Bitset& operator|=(const Bitset& other);
  Bitset& operator-=(const Bitset& other);
  bool operator==(const Bitset&) const = default;

  // The first member in [from, end), or `end`.
  size_t next(size_t from, size_t end) const {
    while (from < end) {
      const uint64_t rest = words_[from / 64] >> (from % 64);
      if (rest != 0) return std::min(end, from + std::countr_zero(rest));
      from = (from | 63) + 1;
    }
    return end;
  }

  // Calls `visit(member)` in ascending order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (size_t word = 0; word < words_.size(); ++word) {
      for (uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
        visit(static_cast<uint32_t>(word * 64 + std::countr_zero(bits)));
      }
    }
  }

  // Whoever writes through this keeps the bits past size() clear.
  std::span<uint64_t> words() { return words_; }
  std::span<const uint64_t> words() const { return words_; }

 private:
  void clear_past_size();

  std::vector<uint64_t> words_;
  size_t size_ = 0;
};

}  // namespace descry
