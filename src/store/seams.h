// Keys for what the dictionary cannot select by: how words are joined, and punctuation.
// Case and spacing never count, so one set of keys serves exact text, pasted code and phrases.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/unicode.h"
#include "store/key_lists.h"

namespace descry::store {

// Every block but a blob's last holds at least this many characters of words and punctuation. So a match with
// no more than that lies in one block or in two neighbours, whatever spacing it has.
constexpr size_t least_solid_characters = 256;

// Of a mark: whether phrases ignore it.
constexpr bool is_separator_byte(char mark) {
  return mark == '"' || mark == '\'' || mark == '`' || mark == '\\' || !is_ascii(mark);
}

// The first and the last two bytes of a folded word. A word of one byte has it twice, with a gap between.
struct WordEdges {
  uint8_t first, second, before_last, last;

  static WordEdges of(std::string_view word) {
    const auto byte = [word](size_t at) {
      return static_cast<uint8_t>(is_ascii(word[at]) ? word[at] | 0x20 : word[at]);
    };
    const size_t inner = word.size() > 1 ? 1 : 0;
    const auto keep = static_cast<uint8_t>(-inner);
    return {byte(0), static_cast<uint8_t>(byte(inner) & keep),
            static_cast<uint8_t>(byte(word.size() - 1 - inner) & keep), byte(word.size() - 1)};
  }
};

// The end of one word, the punctuation after it, and the start of the next.
// It belongs to the block where the second word lies.
class Seam {
 public:
  Seam() = default;
  explicit Seam(WordEdges before) : value_(0x10000U | before.before_last << 8 | before.last) {}

  void add_mark(char mark) { value_ = is_separator_byte(mark) ? value_ : value_ * 0x100000001B3 + mark; }
  Key key(WordEdges after) const {
    return to_key(value_ * 0x1000193 << 16 ^ value_ >> 40 ^ after.first << 8 ^ after.second);
  }

 private:
  uint64_t value_ = 0;
};

// The last one to three marks since a word, one in each byte.
using MarkRun = uint32_t;
constexpr MarkRun extend(MarkRun run, char mark) {
  return (run << 8 | static_cast<uint8_t>(mark)) & 0xFFFFFF;
}
constexpr Key marks_key(MarkRun run) { return to_key(uint64_t{1} << 24 | run); }

// The bytes on either side of a boundary between blocks; it belongs to the second block.
constexpr Key crossing_key(uint8_t before, uint8_t after) {
  return to_key(uint64_t{2} << 24 | before << 8 | after);
}

}  // namespace descry::store
