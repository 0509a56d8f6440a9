#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "base/text.h"

namespace descry::query {

// The line that holds `position`, without its line end. A line end belongs to the line that it ends.
inline Range line_around(std::string_view text, uint32_t position) {
  const auto* before = static_cast<const char*>(memrchr(text.data(), '\n', position));
  return {before == nullptr ? 0 : static_cast<uint32_t>(before + 1 - text.data()),
          static_cast<uint32_t>(std::min(text.find('\n', position), text.size()))};
}

}  // namespace descry::query
