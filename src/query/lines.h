#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <string_view>

#include "base/text.h"

namespace descry::query {

// The line that holds `position`, without its line end. A line end belongs to the line that it ends.
inline Range line_around(std::string_view text, uint32_t position) {
  const auto* before = static_cast<const char*>(memrchr(text.data(), '\n', position));
  return {before == nullptr ? 0 : static_cast<uint32_t>(before + 1 - text.data()),
          static_cast<uint32_t>(std::min(text.find('\n', position), text.size()))};
}

// The start of the first line with at least `size` bytes, from the one that starts at `from`. It steps over
// shorter lines without reading them.
inline std::optional<uint32_t> find_long_line(std::string_view text, uint32_t from, size_t size) {
  while (text.size() - from >= size) {
    const auto* line_end = static_cast<const char*>(memrchr(text.data() + from, '\n', size));
    if (line_end == nullptr) return from;
    from = line_end + 1 - text.data();
  }
  return std::nullopt;
}

}  // namespace descry::query
