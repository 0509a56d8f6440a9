#include "cli/commands.h"
#include "terminal/program.h"

int main(int argument_count, char** arguments) {
  return descry::terminal::run_program(descry::cli::all_commands(),
                                       {arguments, static_cast<size_t>(argument_count)});
}
