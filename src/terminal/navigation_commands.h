#pragma once

#include "terminal/command_line.h"

namespace descry::terminal {

Command symbol_command();
Command callers_command();
Command outline_command();

}  // namespace descry::terminal
