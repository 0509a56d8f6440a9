// Which index and which configuration a command works on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "config/config.h"
#include "store/data_directory.h"

namespace descry::terminal {

// What the command line says of the index's settings. An index remembers each until it is given again;
// otherwise the update before a search would take in the files that were left out.
struct Settings {
  std::optional<std::vector<std::string>> ignore;
  std::optional<std::vector<std::string>> include;
  std::optional<std::vector<std::string>> analyzers;  // ".ext:LANGUAGE" or "name.:LANGUAGE"
};

struct Location {
  fs::path data;
  std::optional<fs::path> config;  // Empty: none, and forget the remembered one.
  fs::path source_root;
  fs::path near = ".";  // Where to look for an index if nothing else names one.
  Settings settings;
};

struct Workspace {
  store::DataDirectory data;
  config::Config config;  // With the source root and the settings applied.
  fs::path config_file;
  bool names_config = false;  // Whether --config chose that file, rather than the index's memory.
  Settings settings;

  // Creates the data directory and keeps the settings and the configuration's name in it. Call on indexing.
  void remember() const;
};

Workspace find_workspace(const Location& location);

}  // namespace descry::terminal
