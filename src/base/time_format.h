#pragma once

#include <array>
#include <cstdint>
#include <ctime>
#include <string>

namespace descry {

// Seconds since 1970 as strftime() writes them, in UTC. Empty if they are out of its range.
inline std::string format_time(int64_t time, const char* format = "%F %R UTC") {
  const std::time_t seconds = time;
  std::tm parts{};
  if (gmtime_r(&seconds, &parts) == nullptr) return {};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace descry
