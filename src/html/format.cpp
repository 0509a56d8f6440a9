#include "html/format.h"

#include <fmt/core.h>

#include <array>
#include <ctime>
#include "base/time_format.h"

namespace descry::html {

std::string format_count(uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_count(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_size(uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
  double amount = static_cast<double>(bytes) / 1024;
  size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
  return fmt::format("{:.1f} {}", amount, units[unit]);
}

std::string format_age(int64_t time, int64_t now) {
  constexpr int64_t minute = 60;
  constexpr int64_t hour = 60 * minute;
  constexpr int64_t day = 24 * hour;
  if (time > now + minute || time <= now - 31 * day) return format_time(time, "%F");
  const int64_t age = now - time;
  if (age < minute) return "just now";
  if (age < hour) return format_count(age / minute, "minute") + " ago";
  if (age < day) return format_count(age / hour, "hour") + " ago";
  return format_count(age / day, "day") + " ago";
}

void write_time(Writer& out, int64_t time) {
  out.write(R"(<time datetime="{}" title="{}">{}</time>)", format_time(time, "%FT%TZ"), format_time(time),
            format_age(time, std::time(nullptr)));
}

}  // namespace descry::html
