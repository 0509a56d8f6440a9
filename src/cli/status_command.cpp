#include <fmt/core.h>

#include "cli/progress.h"
#include "terminal/attendant.h"
#include "terminal/output.h"

namespace descry::cli {
namespace {

using terminal::count_of;
using terminal::printable;

void print_row(std::string_view label, std::string_view value) {
  fmt::print("{:<15}{}\n", label, printable(value));
}

uint64_t size_on_disk(const store::DataDirectory& data) {
  uint64_t total = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(data.path())) {
    std::error_code gone;
    const uint64_t size = entry.file_size(gone);
    if (!gone) total += size;
  }
  return total;
}

void print_projects(const store::Catalog& catalog) {
  std::vector<uint64_t> files(catalog.projects().size());
  std::vector<uint64_t> bytes(files.size());
  for (store::DocumentId id = 0; id < catalog.size(); ++id) {
    const store::RevisionSet& revisions = catalog.revision_set(id);
    if (revisions.revisions.front() != 0) continue;
    ++files[revisions.project];
    bytes[revisions.project] += catalog.document(id).size;
  }
  for (size_t index = 0; index < files.size(); ++index) {
    const store::Project& project = catalog.projects()[index];
    std::string row =
        fmt::format("{}: {}, {}", project.name, count_of(files[index], "file"), size_of(bytes[index]));
    if (project.revisions.size() > 1) row += ", " + count_of(project.revisions.size(), "revision");
    if (!project.problem.empty()) row += "; " + project.problem;
    print_row("Project", row);
  }
}

void print_remembered(const store::Manifest& manifest) {
  for (const std::string name : {"config", "revisions", "ignore", "include", "extensions"}) {
    if (!manifest.remembered.contains(name)) continue;
    for (const std::string_view value : split(manifest.remembered.at(name), '\0')) {
      if (!value.empty()) print_row("Remembered", fmt::format("{} {}", name, value));
    }
  }
}

int run_status(terminal::CommandLine& line) {
  const std::vector<std::string> source = line.parse(0, 1);
  const terminal::Workspace workspace = line.workspace(source.empty() ? "" : source.front());
  const auto snapshot = workspace.data.open();
  const bool is_kept_fresh = terminal::server_keeps_fresh(workspace.data);
  print_row("Source root", snapshot->manifest.source_root.native());
  print_row("Data",
            fmt::format("{} ({})", workspace.data.path().native(), size_of(size_on_disk(workspace.data))));
  print_row("Last changed", fmt::format("{} ago{}", terminal::time_since(snapshot->manifest.published_at),
                                        is_kept_fresh ? "; a server keeps it fresh" : ""));
  print_remembered(snapshot->manifest);
  const store::Catalog& catalog = *snapshot->catalog;
  print_projects(catalog);
  for (const store::DocumentId id : catalog.with_problems()) {
    print_row(catalog.document(id).kind == store::DocumentKind::file ? "Partly indexed" : "Skipped",
              fmt::format("{}: {}", catalog.path(id), catalog.note(id)));
  }
  return 0;
}

}  // namespace

terminal::Command status_command() {
  return {"status", "[SRC]", "Show what the index holds, and what it left out", run_status};
}

}  // namespace descry::cli
