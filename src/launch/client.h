// Asks a running server to answer a command, which saves starting a program and opening the index.
#pragma once

#include <optional>
#include <string_view>

#include "launch/invocation.h"

namespace descry::launch {

// Prints the answer and returns its exit status. Nothing, with nothing printed, if no server answers.
std::optional<int> ask_server(const Invocation& invocation);

// Prints "descry: MESSAGE", and returns exit_error.
int fail(std::string_view message);

}  // namespace descry::launch
