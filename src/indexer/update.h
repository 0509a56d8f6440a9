// A source tree in, a new snapshot out. Only what changed is read and analysed.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "config/config.h"
#include "store/data_directory.h"

namespace descry::indexer {

// Written by the update, and read from any thread.
struct Progress {
  std::atomic<uint64_t> files_found = 0;
  std::atomic<uint64_t> bytes_to_read = 0;  // 0 until the tree has been scanned.
  std::atomic<uint64_t> bytes_read = 0;
};

struct Problem {
  std::string path;
  std::string reason;
};

struct Summary {
  uint64_t files = 0;
  uint64_t bytes = 0;
  uint64_t files_analysed = 0;
  uint64_t index_bytes = 0;
  bool published = false;         // False if nothing had changed.
  std::vector<Problem> problems;  // Files and projects that are skipped, or only partly indexed.
  bool has_revisions = false;     // Some project is read from Git, whose changes no watcher sees.
};

// Given on the command line, and remembered until they are given again.
struct Flags {
  std::optional<std::vector<std::string>> ignore;
  std::optional<std::vector<std::string>> include;
  std::optional<std::vector<std::string>> extensions;  // Each "extension=language".
};

struct UpdateOptions {
  Flags flags;
  std::vector<std::string> only_projects;  // If not empty, the others stay as they are.
  // A dropped project leaves the index, and stays out until it is restored.
  std::vector<std::string> drop_projects;
  std::vector<std::string> restore_projects;
  std::vector<std::string> clear_projects;  // These leave the index, and the next update reads them afresh.
  bool fetch_remotes = false;
  // If set, nothing on disk has changed but these paths and what lies below them.
  std::optional<std::vector<std::string>> changed_paths;
  // Called from any thread just before a directory is listed, with its full and its relative path.
  std::function<void(const fs::path&, const std::string&)> before_listing;
  size_t memory_budget = size_t{156} << 20;  // For each worker.
};

// Indexes `config.source_root`, or if that is empty the root of the existing index.
Summary update(const store::DataDirectory& data, const config::Config& config, const UpdateOptions& options,
               Progress& progress, const Cancellation& cancellation);

}  // namespace descry::indexer
