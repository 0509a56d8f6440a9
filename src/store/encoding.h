// Varints and length-prefixed strings. The reader distrusts its bytes.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace descry::store {

static_assert(std::endian::native == std::endian::little, "records are mapped as they are stored");

// For bytes whose checksum is right but whose contents are impossible.
[[noreturn]] void throw_malformed();

inline void put_varint(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

// A difference of either sign, as a number that is small if the difference is. Both work modulo 2^64.
constexpr uint64_t zigzag(uint64_t difference) { return difference << 1 ^ -(difference >> 63); }
constexpr uint64_t unzigzag(uint64_t number) { return number >> 1 ^ -(number & 1); }

inline void put_string(std::string& bytes, std::string_view text) {
  put_varint(bytes, text.size());
  bytes += text;
}

template <class Records>
std::string_view bytes_of(const Records& records) {
  return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(*records.data())};
}

class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  bool done() const { return at_ == end_; }

  uint64_t varint() {
    uint64_t value = 0;
    for (unsigned shift = 0; at_ != end_ && shift < 64; shift += 7) {
      const auto byte = static_cast<uint8_t>(*at_++);
      value |= uint64_t{byte & 0x7Fu} << shift;
      if (byte < 0x80) return value;
    }
    throw_malformed();
  }

  uint32_t below(uint64_t limit) {
    const uint64_t value = varint();
    if (value >= limit) throw_malformed();
    return static_cast<uint32_t>(value);
  }

  uint32_t varint32() { return below(uint64_t{1} << 32); }
  // The size of a list whose items take at least a byte each.
  uint32_t count() { return below(end_ - at_); }

  std::string_view bytes(uint64_t size) {
    if (std::cmp_greater(size, end_ - at_)) throw_malformed();
    at_ += size;
    return {at_ - size, size};
  }

  std::string_view string() { return bytes(varint()); }

 private:
  const char* at_;
  const char* end_;
};

}  // namespace descry::store
