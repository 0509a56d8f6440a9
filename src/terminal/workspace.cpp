#include "terminal/workspace.h"

#include <fmt/core.h>

#include "launch/default_data.h"

namespace descry::terminal {
namespace {

std::vector<std::string> default_folders_around(const fs::path& path) {
  std::error_code unreadable;
  std::vector<std::string> folders =
      launch::default_data_folders(fs::weakly_canonical(fs::absolute(path), unreadable).native());
  if (unreadable)
    throw Error(ErrorKind::unavailable,
                fmt::format("cannot read {}: {}", path.native(), unreadable.message()));
  if (folders.empty())
    throw Error(ErrorKind::invalid_input, "HOME is not set; name a data directory with --data");
  return folders;
}

// Empty if there is none.
fs::path remembered_config(const store::DataDirectory& data) {
  try {
    return data.has_index() ? data.read_manifest().remembered["config"] : "";
  } catch (const Error& error) {
    // The command reports the damage, or rebuilds the index.
    if (error.kind() != ErrorKind::damaged_index) throw;
    return {};
  }
}

}  // namespace

store::DataDirectory find_data(const Location& location, const config::Config& config) {
  if (!location.data.empty()) return store::DataDirectory(fs::absolute(location.directory / location.data));
  if (!config.data.empty()) return store::DataDirectory(config.data);
  if (!config.source_root.empty())
    return store::DataDirectory(default_folders_around(config.source_root).front());
  const fs::path near = location.directory / location.near;
  for (const std::string& folder : default_folders_around(near)) {
    if (store::DataDirectory data(folder); data.has_index()) return data;
  }
  throw Error(ErrorKind::not_found,
              fmt::format("no index covers {}; run `descry index SRC`, or name one with --data",
                          fs::weakly_canonical(near).native()));
}

Workspace find_workspace(const Location& location) {
  config::Config config = location.config.empty() ? config::Config() : config::load(location.config);
  if (!location.source_root.empty()) config.source_root = fs::absolute(location.source_root);
  Workspace workspace{find_data(location, config), config};
  const fs::path file = location.config.empty() ? remembered_config(workspace.data) : "";
  if (file.empty()) return workspace;
  if (std::error_code ignored; !fs::exists(file, ignored)) {
    throw Error(ErrorKind::not_found,
                fmt::format("this index was built with {}, which is gone; name its successor with --config, "
                            "or none with --config /dev/null",
                            file.string()));
  }
  workspace.config = config::load(file);
  // The index knows its own root, which the command line may have chosen over the file's.
  workspace.config.source_root = config.source_root;
  return workspace;
}

}  // namespace descry::terminal
