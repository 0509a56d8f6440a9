// Everything that the configuration file can say. The defaults are those of having no file.
#pragma once

#include <string_view>
#include <vector>

#include "base/file.h"
#include "config/access.h"
#include "config/display.h"
#include "config/history.h"
#include "config/indexing.h"
#include "config/languages.h"
#include "config/server.h"

namespace descry::config {

struct Config {
  fs::path file;  // Empty if there is none.
  fs::path source_root;
  fs::path data;
  Indexing indexing;
  std::vector<lang::LanguageSetting> languages;
  Access access;
  Display display;
  History history;
  Server server;
};

Config load(const fs::path& file);
// `file` names the text in errors, and relative paths start beside it.
Config parse(std::string_view text, const fs::path& file);

}  // namespace descry::config
