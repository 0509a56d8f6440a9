#include "terminal/program.h"

#include <fmt/core.h>

#include "base/text.h"

namespace descry::terminal {
namespace {

std::string help_for(std::span<const Command> commands) {
  std::string help = "Code search and cross-reference.\n\nUsage: descry COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) help += fmt::format("  {:<12} {}\n", command.name, command.summary);
  return help + "\n`descry COMMAND --help` describes one; `descry --version` prints the version.\n";
}

const Command& find_command(std::span<const Command> commands, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  const auto meant = nearest(name, names);
  throw Error(ErrorKind::invalid_input,
              fmt::format("unknown command \"{}\"; {}", name,
                          meant ? fmt::format("did you mean {}?", *meant) : "descry --help lists them"));
}

int dispatch(std::span<const Command> commands, Caller& caller) {
  const std::vector<std::string>& arguments = caller.invocation().arguments;
  const std::string name = arguments.empty() ? "" : arguments.front();
  if (name == "--version" || name == "-V") {
    caller.print(fmt::format("descry {}\n", launch::version()));
    return 0;
  }
  if (name.empty() || name == "--help" || name == "-h" || name == "help") {
    caller.print(help_for(commands));
    return name.empty() ? exit_error : 0;
  }
  const Command& command = find_command(commands, name);
  CommandLine line(command, caller);
  return command.run(line);
}

}  // namespace

int run_program(std::span<const Command> commands, Caller& caller) {
  try {
    return dispatch(commands, caller);
  } catch (const HelpShown&) {
    return 0;
  } catch (const std::exception& error) {
    caller.tell(error.what());
    return exit_error;
  }
}

}  // namespace descry::terminal
