#include "terminal/program.h"

#include <fmt/core.h>

#include "base/text.h"
#include "terminal/output.h"

namespace descry::terminal {
namespace {

void print_help(std::span<const Command> commands) {
  fmt::print("Code search and cross-reference.\n\nUsage: descry COMMAND [OPTIONS]\n\nCommands:\n");
  for (const Command& command : commands) fmt::print("  {:<12} {}\n", command.name, command.summary);
  fmt::print("\n`descry COMMAND --help` describes one; `descry --version` prints the version.\n");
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

int dispatch(std::span<const Command> commands, std::span<char* const> arguments) {
  const std::string_view name = arguments.size() > 1 ? arguments[1] : "";
  if (name == "--version" || name == "-V") {
    fmt::print("descry {}\n", DESCRY_VERSION);
    return 0;
  }
  if (name.empty() || name == "--help" || name == "-h" || name == "help") {
    print_help(commands);
    return name.empty() ? exit_error : 0;
  }
  const Command& command = find_command(commands, name);
  CommandLine line(command, arguments.subspan(2));
  return command.run(line);
}

}  // namespace

int run_program(std::span<const Command> commands, std::span<char* const> arguments) {
  return report_errors([&] { return dispatch(commands, arguments); });
}

int report_errors(const std::function<int()>& work) {
  try {
    return work();
  } catch (const HelpShown&) {
    return 0;
  } catch (const std::exception& error) {
    tell(error.what());
    return exit_error;
  }
}

fs::path full_program() {
  const fs::path directory = fs::read_symlink("/proc/self/exe").parent_path();
  for (const fs::path& candidate : {directory / "descry-full", directory / "../libexec/descry/descry-full"}) {
    if (fs::exists(candidate)) return candidate;
  }
  throw Error(ErrorKind::unavailable,
              fmt::format("descry-full is missing; put it in {} or in ../libexec/descry from there",
                          directory.string()));
}

}  // namespace descry::terminal
