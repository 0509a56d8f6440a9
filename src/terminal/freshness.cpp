#include "terminal/freshness.h"

#include <fmt/core.h>

#include "base/subprocess.h"
#include "base/text.h"
#include "terminal/output.h"
#include "terminal/program.h"

namespace descry::terminal {
namespace {

// Empty if the update succeeded.
std::string run_update(const Workspace& workspace, Update update) {
  std::vector<std::string> arguments{full_program(), "index",  "--quiet",
                                     "--no-fetch",   "--data", workspace.data.path()};
  if (workspace.config_was_named) arguments.insert(arguments.end(), {"--config", workspace.config.file});
  if (update == Update::text) arguments.emplace_back("--no-history");
  const CommandResult result = run_command({.arguments = arguments}, {}, std::chrono::hours(24));
  if (result.status == 0) return {};
  constexpr std::string_view signature = "descry: ";
  const std::string_view message = trim(result.errors);
  if (!message.starts_with(signature)) return fmt::format("the indexer ended with status {}", result.status);
  return std::string(split_lines(message.substr(signature.size())).front());
}

}  // namespace

void make_fresh(const Workspace& workspace, Update update) {
  if (FileLock::is_held(workspace.data.freshness_lock())) return;
  const store::Manifest manifest = workspace.data.read_manifest();
  std::string failure;
  try {
    failure = run_update(workspace, update);
  } catch (const Error& error) {
    failure = error.what();
  }
  if (failure.empty()) return;
  // If the index is damaged, that is the one thing to say.
  workspace.data.open();
  tell(fmt::format("answering from an index that is {} old, as it cannot be updated: {}",
                   time_since(manifest.published_at), failure));
}

}  // namespace descry::terminal
