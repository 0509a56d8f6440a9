#include "terminal/navigation_commands.h"
#include "terminal/navigation_run.h"

namespace descry::terminal {
namespace {

int run_outline(CommandLine& line) {
  NavigationOptions options;
  bool with_locals = false;
  options.describe(line);
  line.flag("--locals", "List arguments, locals and labels too", with_locals);
  const std::string file = line.parse(1, 1).front();
  NavigationRun run(line, options);
  for (const auto& entry :
       navigation::outline(run.session(), run.path_of(file), options.revision, with_locals)) {
    Row row = Row::of(entry.symbol, "outline");
    row.depth = entry.depth;
    run.print(row);
  }
  return run.finish(file + " defines nothing");
}

}  // namespace

Command outline_command() { return {"outline", "FILE", "List what a file defines", run_outline}; }

}  // namespace descry::terminal
