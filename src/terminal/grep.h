// `descry grep`: ripgrep's everyday flags and output, answered from the index.
#pragma once

#include "terminal/command_line.h"

namespace descry::terminal {

Command grep_command();

}  // namespace descry::terminal
