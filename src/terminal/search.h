// `descry search`: runs a one-line query.
#pragma once

#include "terminal/command_line.h"

namespace descry::terminal {

Command search_command();

}  // namespace descry::terminal
