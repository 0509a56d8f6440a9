// `descry index`. It also takes the everyday options of OpenGrok's indexer.
#include <fmt/core.h>

#include "cli/exact_import.h"
#include "cli/progress.h"
#include "history/update.h"
#include "terminal/command_line.h"
#include "terminal/output.h"

namespace descry::cli {
namespace {

using terminal::CommandLine;
using Values = std::optional<std::vector<std::string>>;

struct IndexOptions {
  std::string source;
  indexer::UpdateOptions update{.fetch_remotes = true};
  ExactOptions exact;

  std::optional<bool> projects;
  Values revisions;
  std::optional<uint32_t> threads;
  bool updates_history = true;
  bool is_quiet = false;
};

auto append_to(Values& values) {
  return [&values](const std::string& value) {
    if (!values) values.emplace();
    if (!value.empty()) values->push_back(value);
  };
}

IndexOptions read_options(CommandLine& line) {
  IndexOptions options;
  std::string& source = options.source;
  std::vector<std::string>& only = options.update.only_projects;
  line.flag("-P,--projects", "Each top-level directory is a project", [&] { options.projects = true; });
  line.flag("--no-projects", "The source root is one project", [&] { options.projects = false; });
  line.option("--revisions", "GLOB", "Also index these branches and tags; '' for none",
              append_to(options.revisions));
  line.option("--only", "PROJECT", "Update just this project", only);
  line.option("-i,--ignore", "PATTERN",
              "Leave out these files and directories; f:NAME is only files; '' for none",
              append_to(options.update.flags.ignore));
  line.option("-I,--include", "PATTERN", "Index only these files; '' for all",
              append_to(options.update.flags.include));
  line.option("-A,--analyzer", ".EXT:LANGUAGE",
              "Read these files as that language; NAME.:LANGUAGE goes by the name",
              append_to(options.update.flags.extensions));
  line.option("--scip", "FILE", "Import exact cross-references from a SCIP index; '' for none",
              append_to(options.exact.scip_files));
  line.option("--compile-commands", "FILE", "Take exact cross-references for C and C++ from Clang",
              append_to(options.exact.compile_commands));
  line.option("-T,--threads", "N", "Workers (default: one for each core)", options.threads);
  line.flag("--no-fetch", "Leave remote projects as last fetched",
            [&] { options.update.fetch_remotes = false; });
  line.flag("--no-history", "Leave the commit index as it is", [&] { options.updates_history = false; });
  line.flag("-q,--quiet", "Print only errors", options.is_quiet);
  line.option("-s,--source", "SRC", "As in OpenGrok; arguments then name projects", source);
  line.flag("-H,-S,-G", "Accepted from OpenGrok: repositories and tags are always read", [] {});

  const std::vector<std::string> arguments = line.parse(0, CommandLine::any_number);
  if (!source.empty()) {
    for (const std::string& project : arguments) only.push_back(fs::path(project).relative_path());
  } else if (arguments.size() > 1) {
    line.refuse("expected one source directory; for several, index their parent with --projects");
  } else if (!arguments.empty()) {
    source = arguments.front();
  }
  constexpr uint32_t most_threads = 1024;
  if (options.threads > most_threads) line.refuse(fmt::format("--threads takes at most {}", most_threads));
  return options;
}

// ".EXT:LANGUAGE" as "EXT=LANGUAGE", and "NAME.:LANGUAGE" as "NAME.*=LANGUAGE". OpenGrok also spells a
// language CxxAnalyzer, with or without its package.
std::string read_analyzer(const CommandLine& line, std::string_view mapping,
                          const lang::Languages& languages) {
  const size_t colon = mapping.rfind(':');
  const std::string_view files = mapping.substr(0, colon);
  if (colon == std::string_view::npos || colon < 2 || (!files.starts_with('.') && !files.ends_with('.'))) {
    line.refuse(fmt::format("--analyzer takes .EXT:LANGUAGE or NAME.:LANGUAGE, not {}", mapping));
  }
  std::string_view analyzer = mapping.substr(colon + 1);
  analyzer = analyzer.substr(analyzer.rfind('.') + 1);
  const lang::Language* language =
      languages.find(analyzer == "-" ? "plain" : analyzer.substr(0, analyzer.find("Analyzer")));
  if (language == nullptr)
    line.refuse(fmt::format("unknown language {}; descry grep --type-list lists them", analyzer));
  return files.ends_with('.') ? fmt::format("{}*={}", files, language->name())
                              : fmt::format("{}={}", files.substr(1), language->name());
}

indexer::Summary update(const terminal::Workspace& workspace, const IndexOptions& options,
                        const Cancellation& cancellation) {
  indexer::Progress progress;
  std::optional<ProgressBar> bar;
  if (!options.is_quiet) bar.emplace(progress);
  return indexer::update(workspace.data, workspace.config, options.update, progress, cancellation);
}

int run_index(CommandLine& line) {
  IndexOptions options = read_options(line);
  options.exact.check();
  terminal::Workspace workspace = line.workspace(options.source);
  if (options.update.flags.extensions) {
    const lang::Languages languages(workspace.config.languages);
    for (std::string& mapping : *options.update.flags.extensions)
      mapping = read_analyzer(line, mapping, languages);
  }
  config::Indexing& indexing = workspace.config.indexing;
  if (options.projects) indexing.directories_are_projects = options.projects;
  if (options.revisions) indexing.revisions = options.revisions;
  if (options.threads) indexing.threads = *options.threads;

  const Cancellation cancellation;
  const auto start = std::chrono::steady_clock::now();
  const indexer::Summary summary = update(workspace, options, cancellation);
  if (!options.is_quiet) print_summary(summary, std::chrono::steady_clock::now() - start);
  update_exact(workspace.data, options.exact, indexing.threads, options.is_quiet);
  if (!options.updates_history) return 0;
  for (const history::Problem& problem :
       history::update(workspace.data, workspace.config.history, cancellation).problems) {
    terminal::tell(
        fmt::format("no history for {}: {}", problem.path.empty() ? "." : problem.path, problem.reason));
  }
  return 0;
}

}  // namespace

terminal::Command index_command() {
  return {"index", "[SRC]", "Build or update the index of a source tree", run_index};
}

}  // namespace descry::cli
