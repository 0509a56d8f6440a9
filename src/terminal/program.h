// Runs the command that a caller has typed.
#pragma once

#include <span>

#include "terminal/command_line.h"

namespace descry::terminal {

constexpr int exit_no_match = 1;
using launch::exit_error;

// Returns the exit status. Tells the caller of errors.
int run_program(std::span<const Command> commands, Caller& caller);

}  // namespace descry::terminal
