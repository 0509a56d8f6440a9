#include "html/writer.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace descry::html {
namespace {

constexpr size_t longest_entity = 6;
constexpr size_t longest_number = 20;

constexpr std::string_view entity_of(char byte) {
  switch (byte) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    default: return {};
  }
}

constexpr auto needs_escape = [] {
  std::array<bool, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte)
    table[byte] = !entity_of(static_cast<char>(byte)).empty();
  return table;
}();

}  // namespace

void Writer::text(std::string_view text) {
  // In slices, so that room for the worst case stays small.
  constexpr size_t slice_size = 1024;
  while (!text.empty()) {
    const std::string_view slice = text.substr(0, slice_size);
    reserve_more(slice.size() * longest_entity);
    char* out = &room_[size_];
    for (const char byte : slice) {
      if (needs_escape[static_cast<unsigned char>(byte)]) [[unlikely]] {
        out += entity_of(byte).copy(out, longest_entity);
      } else {
        *out++ = byte;
      }
    }
    size_ = out - room_.data();
    text.remove_prefix(slice.size());
  }
}

void Writer::put(uint64_t value) {
  reserve_more(longest_number);
  char* out = &room_[size_];
  size_ += std::to_chars(out, out + longest_number, value).ptr - out;
}

void Writer::grow(size_t bytes) {
  constexpr size_t first_size = 16384;
  room_.resize(std::max({size_ + bytes, room_.size() * 2, first_size}));
}

void Writer::move_into(Writer& other) { other.trusted({room_.data(), std::exchange(size_, 0)}); }

std::string Writer::take() {
  room_.resize(std::exchange(size_, 0));
  return std::exchange(room_, {});
}

}  // namespace descry::html
