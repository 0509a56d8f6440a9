#include "web/pager.h"

#include <algorithm>

#include "html/format.h"
#include "html/path_bar.h"

namespace descry::web {

void write_pager(html::Writer& out, Paging paging, const std::function<std::string(size_t first)>& url_for) {
  if (paging.total == 0 || (paging.first == 0 && paging.total <= paging.size)) return;
  constexpr size_t reach = 4;
  const size_t last = (paging.total - 1) / paging.size;
  const size_t current = paging.first / paging.size;
  const size_t middle = std::min(current, last);
  const size_t from = middle - std::min(middle, reach);
  const size_t to = std::min(last, middle + reach);
  const auto write_page = [&](size_t page) {
    out.write(R"(<a href="{}"{}>{}</a>)", url_for(page * paging.size), html::current_if(page == current),
              html::format_count(page + 1));
  };

  out.write(R"(<nav class="pager" aria-label="Pages">)");
  if (paging.first > 0) {
    out.write(R"(<a href="{}" rel="prev" data-key="[">Previous</a>)",
              url_for(std::min(paging.first - std::min(paging.first, paging.size), last * paging.size)));
  }
  if (from > 0) write_page(0);
  if (from > 1) out.write("<span>…</span>");
  for (size_t page = from; page <= to; ++page) write_page(page);
  if (to + 1 < last) out.write("<span>…</span>");
  if (to < last) write_page(last);
  if (paging.first + paging.size < paging.total) {
    out.write(R"(<a href="{}" rel="next" data-key="]">Next</a>)", url_for(paging.first + paging.size));
  }
  out.write("</nav>");
}

}  // namespace descry::web
