#include "base/vector_kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/vector_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<uint8_t, 64>;
constexpr size_t lanes = hn::MaxLanes(Bytes());

HWY_INLINE hn::Vec<Bytes> load(const char* text) {
  return hn::LoadU(Bytes(), reinterpret_cast<const uint8_t*>(text));
}

HWY_INLINE hn::Vec<Bytes> splat(int byte) { return hn::Set(Bytes(), static_cast<uint8_t>(byte)); }

HWY_INLINE uint64_t bits_of(hn::Mask<Bytes> mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(Bytes(), mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

HWY_INLINE hn::Mask<Bytes> between(hn::Vec<Bytes> bytes, int low, int high) {
  return hn::Eq(hn::SaturatedSub(hn::Sub(bytes, splat(low)), splat(high - low)), splat(0));
}

HWY_INLINE ByteClasses classify_64(const char* text) {
  ByteClasses classes{};
  for (size_t at = 0; at < 64; at += lanes) {
    const auto bytes = load(text + at);
    const auto letters = between(hn::Or(bytes, splat(0x20)), 'a', 'z');
    const auto word = hn::Or(hn::Or(letters, between(bytes, '0', '9')), hn::Eq(bytes, splat('_')));
    classes.word |= bits_of(word) << at;
    classes.punctuation |= bits_of(hn::AndNot(word, between(bytes, 0x21, 0x7f))) << at;
    classes.non_ascii |= bits_of(hn::TestBit(bytes, splat(0x80))) << at;
  }
  return classes;
}

void classify(std::string_view text, ByteClasses* classes) {
  for (; text.size() >= 64; text.remove_prefix(64)) *classes++ = classify_64(text.data());
  if (text.empty()) return;
  std::array<char, 64> padded{};
  text.copy(padded.data(), text.size());
  *classes = classify_64(padded.data());
}

HWY_INLINE hn::Mask<Bytes> fits(const char* text, ProbeByte probe) {
  return hn::Eq(hn::Or(load(text + probe.offset), splat(probe.ignored_bits)), splat(probe.value));
}

size_t find_probes(const char* text, size_t from, size_t end, ProbeByte first, ProbeByte second) {
  if (end < lanes) {
    const auto fits_at = [text](size_t at, ProbeByte probe) {
      return (static_cast<uint8_t>(text[at + probe.offset]) | probe.ignored_bits) == probe.value;
    };
    while (from < end && !(fits_at(from, first) && fits_at(from, second))) ++from;
    return from;
  }
  for (; from + lanes <= end; from += lanes) {
    const uint64_t found = bits_of(hn::And(fits(text + from, first), fits(text + from, second)));
    if (found != 0) return from + std::countr_zero(found);
  }
  if (from >= end) return end;
  const size_t last = end - lanes;
  const uint64_t found =
      bits_of(hn::And(fits(text + last, first), fits(text + last, second))) >> (from - last);
  return found != 0 ? from + std::countr_zero(found) : end;
}

size_t find_any_of(std::string_view text, size_t from, std::string_view bytes) {
  if (bytes.empty()) return text.size();
  for (; from + lanes <= text.size(); from += lanes) {
    const auto piece = load(text.data() + from);
    auto found = hn::Eq(piece, splat(bytes[0]));
    for (size_t other = 1; other < bytes.size(); ++other)
      found = hn::Or(found, hn::Eq(piece, splat(bytes[other])));
    if (const uint64_t bits = bits_of(found); bits != 0) return from + std::countr_zero(bits);
  }
  return std::min(text.size(), text.find_first_of(bytes, from));
}

HWY_INLINE uint64_t starts_of_sets(const char* text, std::span<const AsciiSet> sets) {
  alignas(16) static constexpr std::array<uint8_t, 16> bit_of_row{1, 2, 4, 8, 16, 32, 64, 128};
  const auto bits = hn::LoadDup128(Bytes(), bit_of_row.data());
  auto missing = hn::Eq(splat(0), splat(1));
  for (size_t at = 0; at < sets.size(); ++at) {
    // A long run is mostly ruled out early.
    if (at > 0 && at % 8 == 0 && hn::AllTrue(Bytes(), missing)) return 0;
    const auto bytes = load(text + at);
    const auto row =
        hn::TableLookupBytes(hn::LoadDup128(Bytes(), sets[at].rows.data()), hn::And(bytes, splat(15)));
    const auto bit = hn::TableLookupBytes(bits, hn::ShiftRight<4>(bytes));
    missing = hn::Or(missing, hn::Eq(hn::And(row, bit), splat(0)));
  }
  return bits_of(hn::Not(missing));
}

size_t find_sets(std::string_view text, size_t from, std::span<const AsciiSet> sets) {
  if (text.size() < sets.size()) return text.size();
  const size_t end = text.size() - sets.size() + 1;
  if (end < lanes) {
    const auto has = [](const AsciiSet& set, char byte) { return set.has(byte); };
    while (from < end && !std::equal(sets.begin(), sets.end(), text.begin() + from, has)) ++from;
    return from < end ? from : text.size();
  }
  for (; from < end; from += lanes) {
    const size_t start = std::min(from, end - lanes);
    const uint64_t found = starts_of_sets(text.data() + start, sets) >> (from - start);
    if (found != 0) return from + std::countr_zero(found);
  }
  return text.size();
}

size_t count_byte(std::string_view text, char byte) {
  size_t count = 0;
  for (; text.size() >= lanes; text.remove_prefix(lanes)) {
    count += hn::CountTrue(Bytes(), hn::Eq(load(text.data()), splat(byte)));
  }
  for (const char other : text) count += other == byte ? 1 : 0;
  return count;
}

void list_line_ends(std::string_view text, uint32_t* positions) {
  uint32_t at = 0;
  for (; at + lanes <= text.size(); at += lanes) {
    for (uint64_t ends = bits_of(hn::Eq(load(text.data() + at), splat('\n'))); ends != 0; ends &= ends - 1)
      *positions++ = at + std::countr_zero(ends) + 1;
  }
  for (; at < text.size(); ++at) {
    if (text[at] == '\n') *positions++ = at + 1;
  }
}

size_t count_bits(std::span<const uint64_t> words) {
  size_t count = 0;
  for (const uint64_t word : words) count += hwy::PopCount(word);
  return count;
}

}  // namespace

const VectorKernels& kernels() {
  static constexpr VectorKernels table{classify,   find_probes,    find_any_of, find_sets,
                                       count_byte, list_line_ends, count_bits};
  return table;
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

// Highway's own dispatch lives in libhwy.so, whose start-up would take half of a terminal search's time.
const VectorKernels& vector_kernels() {
  static const VectorKernels& best = []() -> const VectorKernels& {
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
      return N_AVX2::kernels();
    }
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")) return N_SSE4::kernels();
#endif
    return HWY_STATIC_DISPATCH(kernels)();
  }();
  return best;
}

}  // namespace descry
#endif
