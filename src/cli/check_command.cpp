#include <fmt/core.h>

#include "exact/overlay.h"
#include "terminal/command_line.h"
#include "terminal/output.h"
#include "terminal/program.h"

namespace descry::cli {
namespace {

int run_check(terminal::CommandLine& line) {
  const std::vector<std::string> source = line.parse(0, 1);
  const store::DataDirectory data = line.workspace(source.empty() ? "" : source.front()).data;
  std::vector<std::string> damage = data.check();
  if (const std::optional<std::string> problem = exact::check(data)) damage.push_back(*problem);
  for (const std::string& description : damage) terminal::tell(description);
  if (!damage.empty()) return terminal::exit_error;
  fmt::print("The index in {} is sound.\n", terminal::printable(data.path().native()));
  return 0;
}

}  // namespace

terminal::Command check_command() { return {"check", "[SRC]", "Verify every byte of the index", run_check}; }

}  // namespace descry::cli
