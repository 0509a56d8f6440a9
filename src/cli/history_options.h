// What `descry log` and `descry blame` share.
#pragma once

#include <string>

#include "terminal/command_line.h"
#include "terminal/output.h"
#include "terminal/viewpoint.h"

namespace descry::cli {

struct HistoryOptions {
  std::string revision;
  bool json = false;
  bool is_stale = false;

  void describe(terminal::CommandLine& line) {
    line.option("-r,--revision", "REVISION", "A commit, branch or tag to start from", revision);
    line.flag("--json", "Print JSON Lines", json);
    line.flag("--stale", "Do not update the index first", is_stale);
  }

  // After parse(). Calls `print(session, viewpoint, path, output)`, where `path` is below the source root.
  template <class Print>
  void run(terminal::CommandLine& line, const std::string& typed_path, const Print& print) const {
    const service::Session session = line.caller().open_session(
        line.location(), is_stale ? terminal::Update::nothing : terminal::Update::text_and_history);
    const terminal::Viewpoint viewpoint(session, line.location());
    const std::optional<std::string> path = typed_path.empty() ? "" : viewpoint.resolve(typed_path);
    if (!path) line.refuse(typed_path + " lies outside the source root");
    terminal::Output output(line.caller());
    print(session, viewpoint, *path, output);
    output.flush();
  }
};

// `"name": "value", `
inline void print_field(terminal::Output& output, std::string_view name, std::string_view value) {
  output.json_string(name);
  output.raw(": ");
  output.json_string(value);
  output.raw(", ");
}

}  // namespace descry::cli
