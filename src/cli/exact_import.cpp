#include "cli/exact_import.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/scratch_directory.h"
#include "base/subprocess.h"
#include "exact/import.h"
#include "exact/overlay.h"
#include "terminal/output.h"

namespace descry::cli {
namespace {

using Paths = std::vector<std::string>;

constexpr auto compiling_time_limit = std::chrono::hours(7 * 24);

fs::path find_clang_helper() {
  const fs::path helper = fs::read_symlink("/proc/self/exe").replace_filename("descry-clang");
  if (fs::exists(helper)) return helper;
  throw Error(
      ErrorKind::unavailable,
      fmt::format("--compile-commands needs {}; install libclang-dev, and build and install descry again",
                  helper.native()));
}

void run_clang_helper(const fs::path& database, const fs::path& root, const fs::path& output,
                      uint32_t threads) {
  Subprocess helper({{find_clang_helper(), database, root, output, std::to_string(threads)}});
  std::string pending;
  const auto tell_lines = [&](std::string_view piece) {
    pending += piece;
    for (size_t end = 0; (end = pending.find('\n')) != std::string::npos; pending.erase(0, end + 1))
      terminal::tell(pending.substr(0, end));
    return true;
  };
  const int status = helper.finish({}, tell_lines, compiling_time_limit);
  if (status == 0) return;
  // libclang's own remarks come first.
  constexpr std::string_view signature = "descry-clang: ";
  const std::string_view errors = helper.errors();
  const size_t message = errors.rfind(signature);
  throw Error(ErrorKind::unavailable, message == std::string_view::npos
                                          ? fmt::format("descry-clang ended with status {}", status)
                                          : std::string(trim(errors.substr(message + signature.size()))));
}

void print_left_out(std::string_view heading, const Paths& paths) {
  constexpr size_t most_listed = 20;
  if (!paths.empty()) fmt::print("{}:\n", heading);
  for (size_t at = 0; at < std::min(paths.size(), most_listed); ++at)
    fmt::print("  {}\n", terminal::printable(paths[at]));
  if (paths.size() > most_listed) fmt::print("  and {} more\n", paths.size() - most_listed);
}

}  // namespace

void ExactOptions::check() const {
  for (const auto* given : {&scip_files, &compile_commands}) {
    for (const std::string& path : given->value_or(Paths())) {
      const FileDescriptor readable(path, O_RDONLY | O_NONBLOCK);
      if (!fs::is_regular_file(path))
        throw Error(ErrorKind::invalid_input, fmt::format("{} is a directory or a pipe; name a file", path));
    }
  }
  if (compile_commands && !compile_commands->empty()) find_clang_helper();
}

void update_exact(const store::DataDirectory& data, const ExactOptions& options, uint32_t threads,
                  bool is_quiet) {
  if (!options.scip_files && !options.compile_commands) {
    if (exact::discard_if_damaged(data))
      terminal::tell("the exact cross-references were damaged and are dropped; import them again");
    return;
  }
  std::vector<exact::Source> sources;
  for (const std::string& file : options.scip_files.value_or(Paths())) sources.push_back({file, file});
  std::vector<FileDescriptor> outputs;
  for (const std::string& database : options.compile_commands.value_or(Paths())) {
    // The output can be huge, and without a name it cannot be left behind.
    outputs.emplace_back(ScratchDirectory().path() / "scip", O_RDWR | O_CREAT);
    const fs::path output = fmt::format("/proc/{}/fd/{}", getpid(), outputs.back().get());
    run_clang_helper(database, data.read_manifest().source_root, output, threads);
    sources.push_back({output, database});
  }
  if (sources.empty()) return exact::discard(data);

  const exact::ImportSummary summary = exact::import_scip(data, sources);
  if (is_quiet) return;
  fmt::print("Imported the exact meaning of {} in {}.\n", terminal::count_of(summary.names, "name"),
             terminal::count_of(summary.files, "file"));
  print_left_out("Left out, as they have changed since they were compiled", summary.changed);
  print_left_out("Left out, as they are not indexed", summary.not_indexed);
}

}  // namespace descry::cli
