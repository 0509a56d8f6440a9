#include <unistd.h>

#include <array>

#include "terminal/grep.h"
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
  const std::array commands{terminal::grep_command(), search};
  const std::string_view name = argument_count > 1 ? arguments[1] : "";
  if (name == commands[0].name || name == commands[1].name) {
    return terminal::run_program(commands, {arguments, static_cast<size_t>(argument_count)});
  }
  return terminal::report_errors([&] {
    hand_over();
    return 0;
  });
}
