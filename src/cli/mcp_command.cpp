// `descry mcp`: one JSON-RPC message on each line of standard input, and one answer on each line of output.
#include <cstdio>

#include "base/text.h"
#include "cli/local_caller.h"
#include "history/update.h"
#include "mcp/protocol.h"
#include "service/service.h"
#include "terminal/command_line.h"

namespace descry::cli {
namespace {

// Keeps only enough of an overlong line for it to be refused.
std::optional<std::string> read_line() {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() <= mcp::max_message_size) line += static_cast<char>(byte);
  }
  return line;
}

int run_mcp(terminal::CommandLine& line) {
  bool is_stale_enough = false;
  line.flag("--stale", "Answer from the index as it is", is_stale_enough);
  const std::vector<std::string> arguments = line.parse(0, 1);
  const terminal::Workspace workspace = line.workspace(arguments.empty() ? "" : arguments.front());
  workspace.data.read_manifest();  // Without an index, say so now, where the user will see it.

  const config::Server& settings = workspace.config.server;
  const service::Service service(workspace.data, workspace.config, history::matcher(workspace.data));
  const history::History history;
  std::optional<Cancellation> time_limit;
  std::optional<service::Session> session;
  const auto open_session = [&]() -> const service::Session& {
    // An agent edits the files that it searches.
    if (!is_stale_enough) make_fresh(workspace, terminal::Update::text_and_history);
    time_limit.emplace(std::chrono::seconds(settings.search_timeout_seconds));
    return session.emplace(service.open(service::Identity::owner(), *time_limit));
  };

  launch::exit_on_closed_pipe();
  while (const auto message = read_line()) {
    if (trim(*message).empty()) continue;
    const std::string answer =
        mcp::answer(*message, {open_session, history, settings.origin + settings.prefix});
    session.reset();
    if (!answer.empty()) line.caller().print(answer + "\n");
  }
  return 0;
}

}  // namespace

terminal::Command mcp_command() {
  return {"mcp", "[SRC]", "Answer a coding agent by the Model Context Protocol, on standard input and output",
          run_mcp};
}

}  // namespace descry::cli
