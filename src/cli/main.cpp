#include "cli/commands.h"
#include "cli/local_caller.h"
#include "terminal/program.h"

int main(int argument_count, char** arguments) {
  using namespace descry;
  cli::LocalCaller caller(
      launch::Invocation::of_this_process({arguments, static_cast<size_t>(argument_count)}));
  return terminal::run_program(cli::all_commands(), caller);
}
