// [history]: logs, blame and the links in commit messages.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/table.h"

namespace descry::config {

struct History {
  bool enabled = true;
};

History read_history(Table& top);

}  // namespace descry::config
