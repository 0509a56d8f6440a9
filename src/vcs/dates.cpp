#include "vcs/dates.h"

#include <array>
#include <chrono>
#include <ctime>

#include "base/text.h"

namespace descry::vcs {

std::optional<int64_t> parse_time(std::string_view text) {
  const auto number = [&](size_t begin, size_t size) {
    return static_cast<int>(begin + size > text.size() ? 0
                                                       : parse_integer(text.substr(begin, size)).value_or(0));
  };
  const std::chrono::year_month_day date = std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2);
  if (!date.ok() || number(0, 4) <= 0) return std::nullopt;
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  return ((days * 24 + number(11, 2)) * 60 + number(14, 2)) * 60 + number(17, 2);
}

}  // namespace descry::vcs
