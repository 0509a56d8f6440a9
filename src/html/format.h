// Numbers, sizes and times as people read them. Times are seconds since 1970, shown in UTC.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "html/writer.h"

namespace descry::html {

// "12,345".
std::string format_count(uint64_t count);
// "1 file", "12,345 files".
std::string format_count(uint64_t count, std::string_view noun);
// "980 B", "1.2 MiB".
std::string format_size(uint64_t bytes);
// "just now", "5 minutes ago", up to "30 days ago"; otherwise the date.
std::string format_age(int64_t time, int64_t now);

// A <time> element with the age, and the exact time as its tooltip.
void write_time(Writer& out, int64_t time);

}  // namespace descry::html
