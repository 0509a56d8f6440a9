// Which index and which configuration a command works on.
#pragma once

#include "base/error.h"
#include "config/config.h"
#include "store/data_directory.h"

namespace descry::terminal {

// Each may be empty.
struct Location {
  fs::path directory;  // Where the user stands.
  fs::path data;
  fs::path config;
  fs::path source_root;
  fs::path near = ".";  // Where to look for an index if nothing else names one.
};

struct Workspace {
  store::DataDirectory data;
  // Without --config, the one that the index was built with, so that its ignore and access rules hold.
  config::Config config;
};

store::DataDirectory find_data(const Location& location, const config::Config& config);
Workspace find_workspace(const Location& location);

}  // namespace descry::terminal
