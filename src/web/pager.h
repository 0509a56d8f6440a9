#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "html/writer.h"

namespace descry::web {

struct Paging {
  size_t first = 0;
  size_t size = 1;
  size_t total = 0;
};

// Links to the pages near the current one and at either end; nothing if one page holds everything.
void write_pager(html::Writer& out, Paging paging, const std::function<std::string(size_t first)>& url_for);

}  // namespace descry::web
