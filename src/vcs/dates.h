// Dates and times as text. Times are seconds since 1970.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace descry::vcs {

// "2024-03-01", perhaps followed by one character and "10:20:30", in UTC. The rest is not read.
std::optional<int64_t> parse_time(std::string_view text);

}  // namespace descry::vcs
