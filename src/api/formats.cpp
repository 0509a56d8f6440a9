#include "api/formats.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/time_format.h"

namespace descry::api {

std::string long_date(int64_t time) { return format_time(time, "%a %b %d %H:%M:%S UTC %Y"); }

std::string describe(const vcs::Commit& commit) {
  return fmt::format("changeset: {}\nsummary: {}\nuser: {}\ndate: {}", commit.id, trim(commit.message),
                     commit.author(), long_date(commit.time));
}

std::string tag_label(lang::Kind kind, std::string_view container) {
  return fmt::format("{}{}{}", lang::name_of(kind), container.empty() ? "" : " in ", container);
}

}  // namespace descry::api
