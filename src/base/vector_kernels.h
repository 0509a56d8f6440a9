// The loops that run on vector instructions, compiled once for each instruction set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace descry {

// One bit for each of 64 bytes of text. A byte in no class is spacing or a control character.
struct ByteClasses {
  uint64_t word;         // ASCII letters, digits and the underscore.
  uint64_t punctuation;  // The other visible ASCII characters.
  uint64_t non_ascii;
};

// A byte at a fixed distance from where a match starts. It is compared after OR-ing `ignored_bits`.
struct ProbeByte {
  uint32_t offset = 0;
  uint8_t value = 0;
  uint8_t ignored_bits = 0;
};

// A set of ASCII characters: for each value of the low four bits, a bit for each value of the next three.
struct AsciiSet {
  alignas(16) std::array<uint8_t, 16> rows{};

  void add(uint8_t code) { rows[code % 16] |= 1U << (code / 16); }
  bool has(uint8_t code) const { return (rows[code % 16] >> (code / 16) & 1) != 0; }
};

struct VectorKernels {
  // Fills one entry for each started 64 bytes.
  void (*classify)(std::string_view text, ByteClasses* classes);
  // The first position in [from, end) where both probes fit, or `end`. The probes must stay inside the text.
  size_t (*find_probes)(const char* text, size_t from, size_t end, ProbeByte first, ProbeByte second);
  // The first position at or after `from` that holds one of `bytes`, or the text's size.
  size_t (*find_any_of)(std::string_view text, size_t from, std::string_view bytes);
  // The first position at or after `from` where a byte of each set follows in turn, or the text's size.
  size_t (*find_sets)(std::string_view text, size_t from, std::span<const AsciiSet> sets);
  size_t (*count_byte)(std::string_view text, char byte);
  // Writes the position after each line end.
  void (*list_line_ends)(std::string_view text, uint32_t* positions);
  size_t (*count_bits)(std::span<const uint64_t> words);
};

// The best that this processor runs.
const VectorKernels& vector_kernels();

inline size_t count_newlines(std::string_view text) { return vector_kernels().count_byte(text, '\n'); }

}  // namespace descry
