#include "api/formats.h"

#include <fmt/core.h>

#include <array>
#include <ctime>

#include "base/text.h"

namespace descry::api {

std::string format_time(int64_t time, const char* pattern) {
  const std::time_t seconds = time;
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  std::array<char, 64> text;
  return {text.data(), std::strftime(text.data(), text.size(), pattern, &parts)};
}

std::string long_date(int64_t time) { return format_time(time, "%a %b %d %H:%M:%S UTC %Y"); }

std::string describe(const vcs::Commit& commit) {
  return fmt::format("changeset: {}\nsummary: {}\nuser: {}\ndate: {}", commit.id, trim(commit.message),
                     commit.author(), long_date(commit.time));
}

std::string tag_label(lang::Kind kind, std::string_view container) {
  return fmt::format("{}{}{}", lang::name_of(kind), container.empty() ? "" : " in ", container);
}

}  // namespace descry::api
