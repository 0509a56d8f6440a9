// Splits text into words and single bytes of punctuation, for any language. The index and the query
// planner both use it, so they cannot disagree about where a word ends.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "base/text.h"
#include "base/unicode.h"
#include "base/vector_kernels.h"

namespace descry::store {

namespace detail {

// Returns where it stopped: at a word boundary at or after `end`.
template <class OnWord, class OnMark>
uint32_t scan_characters(std::string_view text, uint32_t at, uint32_t end, OnWord& on_word, OnMark& on_mark) {
  while (at < end) {
    const uint32_t start = at;
    const Character first = character_at(text, at);
    const CharacterClass kind = class_of(first.code);
    at += first.size;
    if (kind == CharacterClass::word) {
      while (!is_word_boundary(text, at)) at += character_at(text, at).size;
    }
    if (kind == CharacterClass::word || kind == CharacterClass::ideograph) {
      on_word(Range{start, at}, is_ascii(text.substr(start, at - start)));
    } else if (kind != CharacterClass::spacing) {
      for (uint32_t byte = start; byte < at; ++byte) on_mark(byte);
    }
  }
  return at;
}

}  // namespace detail

// In order, calls `on_word(range, is_ascii)`, and `on_mark(position)` for each byte of punctuation or of a
// separator.
template <class OnWord, class OnMark>
void scan_tokens(std::string_view text, OnWord on_word, OnMark on_mark) {
  constexpr uint32_t groups = 128;
  std::array<ByteClasses, groups + 1> classes;
  const VectorKernels& kernels = vector_kernels();
  const auto size = static_cast<uint32_t>(text.size());

  // Each round starts at a word boundary.
  for (uint32_t start = 0; start < size;) {
    const uint32_t length = std::min(size - start, groups * 64);
    const uint32_t group_count = (length + 63) / 64;
    kernels.classify(text.substr(start, length), classes.data());
    classes[group_count] = {0, 0, start + length < size ? 1U : 0U};

    uint32_t resume = start;  // Everything before it has been reported.
    for (uint32_t group = 0; group < group_count; ++group) {
      const uint32_t base = start + group * 64;
      if (resume >= base + 64) continue;
      const ByteClasses& here = classes[group];
      if (here.non_ascii != 0) {
        resume = detail::scan_characters(text, std::max(resume, base), std::min(base + 64, size), on_word,
                                         on_mark);
        continue;
      }
      uint64_t starts = (here.word & ~(here.word << 1)) | here.punctuation;
      if (resume > base) starts &= ~uint64_t{0} << (resume - base);
      for (; starts != 0; starts &= starts - 1) {
        const int bit = std::countr_zero(starts);
        const uint32_t begin = base + bit;
        if ((here.punctuation >> bit & 1) != 0) {
          on_mark(begin);
          continue;
        }
        uint32_t end = begin + std::countr_one(here.word >> bit);
        if (end == base + 64) [[unlikely]] {
          end += std::countr_one(classes[group + 1].word);
          if (end == base + 128 || classes[group + 1].non_ascii != 0) {
            resume = detail::scan_characters(text, begin, begin + 1, on_word, on_mark);
            break;
          }
          resume = end;
        }
        on_word(Range{begin, end}, true);
      }
    }
    start = std::max(resume, start + length);
  }
}

}  // namespace descry::store
