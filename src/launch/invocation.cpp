#include "launch/invocation.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>

namespace descry::launch {
namespace {

bool terminal_takes_colour() {
  const char* terminal = std::getenv("TERM");
  const char* refusal = std::getenv("NO_COLOR");
  return terminal != nullptr && std::string_view(terminal) != "dumb" &&
         (refusal == nullptr || *refusal == '\0');
}

}  // namespace

std::string_view version() { return DESCRY_VERSION; }

Invocation Invocation::of_this_process(std::span<char* const> program_and_arguments) {
  const std::span<char* const> arguments =
      program_and_arguments.subspan(program_and_arguments.empty() ? 0 : 1);
  std::array<char, PATH_MAX> directory;
  const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  return {.arguments = {arguments.begin(), arguments.end()},
          .directory = getcwd(directory.data(), directory.size()) == nullptr ? "" : directory.data(),
          .is_terminal = is_terminal,
          .takes_colour = is_terminal && terminal_takes_colour()};
}

// Each field ends with a null byte, which no path or argument can hold.
std::string Invocation::encode() const {
  std::string bytes;
  const auto add = [&bytes](std::string_view field) { bytes.append(field).push_back('\0'); };
  add(version());
  add(directory);
  add(is_terminal ? "terminal" : "");
  add(takes_colour ? "colour" : "");
  for (const std::string& argument : arguments) add(argument);
  return bytes;
}

std::optional<Invocation> Invocation::decode(std::string_view bytes) {
  if (!bytes.ends_with('\0')) return std::nullopt;
  const auto take = [&bytes] {
    std::string field(bytes.substr(0, bytes.find('\0')));
    bytes.remove_prefix(bytes.empty() ? 0 : field.size() + 1);
    return field;
  };
  if (take() != version()) return std::nullopt;
  Invocation invocation{.directory = take(), .is_terminal = !take().empty(), .takes_colour = !take().empty()};
  while (!bytes.empty()) invocation.arguments.push_back(take());
  return invocation;
}

void exit_on_closed_pipe() {
  std::signal(SIGPIPE, [](int) { std::_Exit(0); });
}

}  // namespace descry::launch
