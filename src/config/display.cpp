#include "config/display.h"

namespace descry::config {

Display read_display(Table& top) {
  Display display;
  top.table("display", [&](Table& table) { table.read("files_per_page", display.files_per_page, 1, 1000); });
  return display;
}

}  // namespace descry::config
