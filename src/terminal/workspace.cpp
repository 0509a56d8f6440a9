#include "terminal/workspace.h"

#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "base/unicode.h"

namespace descry::terminal {
namespace {

// The file holds NAME=VALUE entries, each ended by a NUL.
fs::path settings_file(const store::DataDirectory& data) { return data.path() / "settings"; }

constexpr std::array<std::pair<std::string_view, std::optional<std::vector<std::string>> Settings::*>, 3>
    lists{{
        {"ignore=", &Settings::ignore},
        {"include=", &Settings::include},
        {"analyzer=", &Settings::analyzers},
    }};
constexpr std::string_view config_key = "config=";

std::string read_settings(const store::DataDirectory& data) {
  std::error_code ignored;
  return fs::exists(settings_file(data), ignored) ? read_file(settings_file(data)) : std::string();
}

std::vector<std::string> values_of(std::string_view key, std::string_view entries) {
  std::vector<std::string> values;
  for (const std::string_view entry : split(entries, '\0')) {
    if (entry.starts_with(key)) values.emplace_back(entry.substr(key.size()));
  }
  return values;
}

// OpenGrok's spellings of a language include CxxAnalyzer and org.opengrok.….CxxAnalyzerFactory.
lang::LanguageSetting read_analyzer(std::string_view mapping) {
  const size_t colon = mapping.rfind(':');
  const std::string_view pattern = mapping.substr(0, colon);
  if (colon == std::string_view::npos || pattern.size() < 2 ||
      pattern.starts_with('.') == pattern.ends_with('.')) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("cannot read --analyzer {}; write .ext:LANGUAGE or name.:LANGUAGE", mapping));
  }
  std::string_view analyzer = mapping.substr(colon + 1);
  analyzer = analyzer.substr(analyzer.rfind('.') + 1);
  const std::string name =
      analyzer == "-" ? "plain" : fold_case(analyzer.substr(0, analyzer.find("Analyzer")));
  if (pattern.starts_with('.')) return {.name = name, .extensions = {std::string(pattern.substr(1))}};
  return {.name = name, .file_names = {std::string(pattern.substr(0, pattern.size() - 1))}};
}

void apply(const Settings& settings, config::Config& config) {
  config::FileSelection& files = config.indexing.files;
  files.ignore.insert(files.ignore.end(), settings.ignore->begin(), settings.ignore->end());
  files.include.insert(files.include.end(), settings.include->begin(), settings.include->end());
  for (const std::string& mapping : *settings.analyzers) {
    lang::LanguageSetting language = read_analyzer(mapping);
    if (lang::Languages(config.languages).find(language.name) == nullptr) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("unknown language in --analyzer {}; use a name that type: takes", mapping));
    }
    config.languages.push_back(std::move(language));
  }
}

fs::path checked_source_root(const fs::path& path) {
  std::error_code failure;
  fs::path root = fs::canonical(path, failure);
  if (!failure) const fs::directory_iterator readable(root, failure);
  if (!failure) return root;
  throw Error(ErrorKind::not_found,
              fmt::format("cannot read the source directory {}: {}; name a readable directory", path.string(),
                          failure.message()));
}

store::DataDirectory find_data(const Location& location, const config::Config& config) {
  if (!location.data.empty()) return store::DataDirectory(fs::absolute(location.data));
  if (!config.data.empty()) return store::DataDirectory(config.data);
  if (!config.source_root.empty()) return store::DataDirectory::for_source_root(config.source_root);
  const fs::path near = fs::weakly_canonical(fs::absolute(location.near));
  if (auto data = store::DataDirectory::containing(near)) return std::move(*data);
  throw Error(
      ErrorKind::not_found,
      fmt::format("no index covers {}; run `descry index SRC`, or name one with --data", near.string()));
}

config::Config load_remembered(const fs::path& file) {
  try {
    return config::load(file);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    throw Error(error.kind(),
                fmt::format("this index was built with {}, which is gone; name its successor with --config, "
                            "or none with --config ''",
                            file.string()));
  }
}

}  // namespace

Workspace find_workspace(const Location& location) {
  const bool names_config = location.config && !location.config->empty();
  config::Config config = names_config ? config::load(*location.config) : config::Config();
  if (!location.source_root.empty()) config.source_root = checked_source_root(location.source_root);
  Workspace workspace{find_data(location, config), config, names_config ? fs::absolute(*location.config) : "",
                      location.config.has_value(), location.settings};

  const std::string remembered = read_settings(workspace.data);
  if (const auto files = values_of(config_key, remembered); !location.config && !files.empty()) {
    workspace.config_file = files.front();
    workspace.config = load_remembered(workspace.config_file);
    // The index knows its own root, which the command line may have chosen over the file's.
    workspace.config.source_root = config.source_root;
  }
  for (const auto& [key, member] : lists) {
    std::optional<std::vector<std::string>>& list = workspace.settings.*member;
    if (!list) list = values_of(key, remembered);
    std::erase(*list, "");
  }
  apply(workspace.settings, workspace.config);
  return workspace;
}

void Workspace::remember() const {
  std::string entries;
  const auto add = [&](std::string_view key, std::string_view value) {
    entries.append(key).append(value) += '\0';
  };
  if (!config_file.empty()) add(config_key, config_file.native());
  for (const auto& [key, member] : lists) {
    for (const std::string& value : *(settings.*member)) add(key, value);
  }
  if (entries == read_settings(data)) return;
  data.create();
  const FileLock lock = data.lock_for_writing();
  write_file_atomically(settings_file(data), entries);
}

}  // namespace descry::terminal
