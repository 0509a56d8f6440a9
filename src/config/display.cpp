#include "config/display.h"

namespace descry::config {

Display read_display(Table& top) {
  Display display;
  top.table("display", [&](Table& table) {
    table.read("title", display.title);
    table.read("notice", display.notice);
    table.read("footer", display.footer);
    table.read("files_per_page", display.files_per_page, 1, 1000);
    table.read("lines_per_file", display.lines_per_file, 1, 1000);
    table.read("context_lines", display.context_lines, 0, 20);
    table.read("tab_size", display.tab_size, 2, 8);
    table.read("obfuscate_email", display.obfuscate_email);
    table.read("default_projects", display.default_projects);
  });
  return display;
}

}  // namespace descry::config
