// descry is two programs. `descry` loads only what a search needs, so that it starts quickly, and hands
// every other command to `descry-full`.
#pragma once

#include <span>

#include "terminal/command_line.h"

namespace descry::terminal {

constexpr int exit_no_match = 1;
constexpr int exit_error = 2;

// Returns what `work` returns; if that throws, prints why and returns exit_error.
int report_errors(const std::function<int()>& work);

// Runs the command that the arguments name, and returns the exit status. Prints errors.
int run_program(std::span<const Command> commands, std::span<char* const> arguments);

// Beside this program, or in ../libexec/descry.
fs::path full_program();

}  // namespace descry::terminal
