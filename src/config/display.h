// [display]: how pages look.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/table.h"

namespace descry::config {

struct Display {
  std::string title = "descry";  // The site's name.
  std::string notice;            // Markdown, shown on the home page.
  std::string footer;            // Markdown, shown at its foot.
  int64_t files_per_page = 25;
  int64_t lines_per_file = 10;
  int64_t context_lines = 0;
  int64_t tab_size = 8;
  bool obfuscate_email = false;               // Source pages spell the "@" of an address " (at) ".
  std::vector<std::string> default_projects;  // Chosen in the home page's form.
};

Display read_display(Table& top);

}  // namespace descry::config
