// A command as it was typed, with all of its surroundings that can change the answer.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace descry::launch {

constexpr int exit_error = 2;

std::string_view version();

struct Invocation {
  std::vector<std::string> arguments;  // Without the program's name.
  std::string directory;               // Empty if it is gone.
  bool is_terminal = false;            // Of standard output.
  bool takes_colour = false;

  static Invocation of_this_process(std::span<char* const> program_and_arguments);

  std::string encode() const;
  // Nothing if another version of descry encoded it.
  static std::optional<Invocation> decode(std::string_view bytes);
};

// From now on a closed pipe ends the process quietly, with status 0. Not for a server.
void exit_on_closed_pipe();

}  // namespace descry::launch
