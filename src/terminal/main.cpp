#include <unistd.h>

#include <algorithm>
#include <array>

#include "terminal/grep.h"
#include "terminal/navigation_commands.h"
#include "terminal/program.h"
#include "terminal/search.h"

int main(int argument_count, char** arguments) {
  using namespace descry;
  const auto hand_over = [arguments] {
    const fs::path program = terminal::full_program();
    execv(program.c_str(), arguments);
    throw_system_error("run", program.native());
  };
  const terminal::Command search = terminal::search_command([&](const store::DataDirectory&) {
    hand_over();
    return query::HistoryMatcher();
  });
  const std::array commands{terminal::grep_command(), search, terminal::symbol_command(),
                            terminal::callers_command(), terminal::outline_command()};
  const std::string_view name = argument_count > 1 ? arguments[1] : "";
  if (std::any_of(commands.begin(), commands.end(),
                  [&](const auto& command) { return command.name == name; })) {
    return terminal::run_program(commands, {arguments, static_cast<size_t>(argument_count)});
  }
  return terminal::report_errors([&] {
    hand_over();
    return 0;
  });
}
