// [display]: how pages look.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/table.h"

namespace descry::config {

struct Display {
  int64_t files_per_page = 25;
};

Display read_display(Table& top);

}  // namespace descry::config
