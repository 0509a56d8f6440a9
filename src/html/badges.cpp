#include "html/badges.h"

#include "html/format.h"

namespace descry::html {

void write_badges(Writer& out, size_t count, const std::function<Badge(size_t)>& badge_at) {
  const size_t shown_at_first = count <= 10 ? count : 8;
  for (size_t i = 0; i < count; ++i) {
    if (i == shown_at_first) {
      out.write(R"( <details class="more-badges"><summary>{} more</summary>)", format_count(count - i));
    }
    const Badge badge = badge_at(i);
    out.write(R"( <a class="badge" href="{}"{}>{}</a>)", badge.url,
              when(badge.is_current, R"( aria-current="true")"), badge.title);
  }
  if (count > shown_at_first) out.write("</details>");
}

}  // namespace descry::html
