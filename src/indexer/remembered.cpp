#include "indexer/remembered.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace descry::indexer {
namespace {

using Strings = std::vector<std::string>;

Strings recall(const store::Manifest& manifest, const std::string& name) {
  const auto stored = manifest.remembered.find(name);
  if (stored == manifest.remembered.end()) return {};
  Strings values;
  for (const std::string_view value : split(stored->second, '\0')) {
    if (!value.empty()) values.emplace_back(value);
  }
  return values;
}

Strings remember(store::Manifest& manifest, const std::string& name, const std::optional<Strings>& given) {
  std::string& stored = manifest.remembered[name];
  if (given) {
    stored.clear();
    for (const std::string& value : *given) stored += value + '\0';
  }
  return recall(manifest, name);
}

}  // namespace

fs::path resolve_source_root(const fs::path& root) {
  std::error_code failure;
  fs::path resolved = fs::canonical(root, failure);
  if (!failure) fs::directory_iterator(resolved, failure);
  if (failure) {
    throw Error(ErrorKind::not_found,
                fmt::format("cannot read the source directory {}: {}; name a directory that you can read",
                            root.native(), failure.message()));
  }
  return resolved;
}

EffectiveSettings settle_settings(config::Config config, const UpdateOptions& options, const fs::path& data,
                                  store::Manifest& manifest) {
  if (config.source_root.empty()) config.source_root = manifest.source_root;
  if (config.source_root.empty() && config.indexing.has_remotes()) {
    // With remote projects alone, an empty directory serves as the source root.
    config.source_root = data / "source";
    fs::create_directory(config.source_root);
  }
  if (config.source_root.empty())
    throw Error(ErrorKind::not_found, "there is no usable index yet; run `descry index SRC`");
  manifest.source_root = config.source_root = resolve_source_root(config.source_root);
  if (!config.file.empty()) manifest.remembered["config"] = config.file;

  config::Indexing& indexing = config.indexing;
  if (indexing.directories_are_projects)
    manifest.remembered["projects"] = *indexing.directories_are_projects ? "yes" : "";
  indexing.directories_are_projects = !manifest.remembered["projects"].empty();
  indexing.revisions = remember(manifest, "revisions", indexing.revisions);
  for (std::string& pattern : remember(manifest, "ignore", options.flags.ignore))
    indexing.files.ignore.push_back(std::move(pattern));
  for (std::string& pattern : remember(manifest, "include", options.flags.include))
    indexing.files.include.push_back(std::move(pattern));
  for (const std::string& mapping : remember(manifest, "extensions", options.flags.extensions)) {
    const size_t equals = mapping.rfind('=');
    lang::LanguageSetting& language = config.languages.emplace_back();
    language.name = mapping.substr(equals + 1);
    std::string files = mapping.substr(0, equals);
    (files.ends_with(".*") ? language.file_names : language.extensions).push_back(std::move(files));
  }

  Strings dropped = remember(manifest, "dropped", std::nullopt);
  for (const std::string& name : options.drop_projects) {
    if (std::find(dropped.begin(), dropped.end(), name) == dropped.end()) dropped.push_back(name);
  }
  for (const std::string& name : options.restore_projects) std::erase(dropped, name);
  remember(manifest, "dropped", dropped);
  dropped.insert(dropped.end(), options.clear_projects.begin(), options.clear_projects.end());
  return {std::move(config), std::move(dropped)};
}

config::FileSelection remembered_selection(const store::Manifest& manifest) {
  return {.ignore = recall(manifest, "ignore"), .include = recall(manifest, "include")};
}

}  // namespace descry::indexer
