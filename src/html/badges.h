// A row of small links, such as to revisions. A long one is cut, with the rest a click away.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "html/writer.h"

namespace descry::html {

struct Badge {
  std::string_view title;
  std::string url;
  bool is_current = false;
};

void write_badges(Writer& out, size_t count, const std::function<Badge(size_t)>& badge_at);

}  // namespace descry::html
