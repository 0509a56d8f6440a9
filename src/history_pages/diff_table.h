// Two versions of a file as a table, with syntax colours and the changes inside lines marked.
#pragma once

#include <cstdint>
#include <string>

#include "history/results.h"
#include "html/page.h"

namespace descry::history_pages {

enum class DiffLayout { side_by_side, unified, old_side, new_side };

struct DiffTable {
  // One without a language is a file that does not exist.
  const history::Version& before;
  const history::Version& after;
  DiffLayout layout = DiffLayout::side_by_side;
  uint32_t context = 3;
  std::string whole_url;  // Where the lines that are left out can be seen.
  bool is_alone = false;  // On its page, so that it and its lines can have ids.
};

// Images are shown side by side, and other binaries are offered for download.
void write_diff(html::Page& page, const DiffTable& table);

}  // namespace descry::history_pages
