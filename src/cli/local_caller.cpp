#include "cli/local_caller.h"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/exact_import.h"
#include "history/update.h"
#include "indexer/update.h"
#include "terminal/attendant.h"
#include "terminal/output.h"

namespace descry::cli {

using terminal::Update;

void make_fresh(const terminal::Workspace& workspace, Update update) {
  if (update == Update::nothing || terminal::server_has_caught_up(workspace.data)) return;
  const store::Manifest manifest = workspace.data.read_manifest();
  try {
    const Cancellation cancellation;
    indexer::Progress progress;
    indexer::update(workspace.data, workspace.config, {}, progress, cancellation);
    update_exact(workspace.data, {}, 0, true);
    if (update == Update::text_and_history)
      history::update(workspace.data, workspace.config.history, cancellation);
  } catch (const std::exception& failure) {
    // If the index is damaged, that is the one thing to say.
    workspace.data.open();
    terminal::tell(fmt::format("answering from an index that is {} old, as it cannot be updated: {}",
                               terminal::time_since(manifest.published_at), failure.what()));
  }
}

void LocalCaller::print(std::string_view bytes) { write_all(STDOUT_FILENO, "standard output", bytes); }

void LocalCaller::tell(std::string_view message) { terminal::tell(message); }

service::Session LocalCaller::open_session(const terminal::Location& location, Update update) {
  const terminal::Workspace workspace = terminal::find_workspace(location);
  make_fresh(workspace, update);
  launch::exit_on_closed_pipe();
  return service_.emplace(workspace.data, workspace.config, history::matcher(workspace.data))
      .open(service::Identity::owner(), cancellation_);
}

}  // namespace descry::cli
