#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <mutex>

#include "terminal/output.h"

namespace descry::cli {
namespace {

std::string describe(const indexer::Progress& progress) {
  constexpr uint64_t width = 28;
  const std::string files = terminal::count_of(progress.files_found, "file");
  const uint64_t total = progress.bytes_to_read;
  if (total == 0) return "Scanning: " + files;
  const uint64_t done = std::min<uint64_t>(progress.bytes_read, total);
  return fmt::format("Indexing [{:<{}}] {:3}% of {}, {}", std::string(done * width / total, '='), width,
                     done * 100 / total, size_of(total), files);
}

void draw_until_stopped(const std::stop_token& stop, const indexer::Progress& progress) {
  constexpr std::chrono::milliseconds interval(100);
  std::mutex mutex;
  std::condition_variable_any stopping;
  std::unique_lock lock(mutex);
  while (!stopping.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
    std::fputs(fmt::format("\r{}\x1b[K", describe(progress)).c_str(), stderr);
  }
  std::fputs("\r\x1b[K", stderr);
}

}  // namespace

ProgressBar::ProgressBar(const indexer::Progress& progress) {
  if (isatty(STDERR_FILENO) != 0) drawer_ = std::jthread(draw_until_stopped, std::cref(progress));
}

void print_summary(const indexer::Summary& summary, std::chrono::duration<double> time_taken) {
  constexpr size_t most_listed = 20;
  fmt::print("{} {} ({}) in {:.1f} s; {} new or changed. The index takes {}.\n",
             summary.published ? "Indexed" : "Checked", terminal::count_of(summary.files, "file"),
             size_of(summary.bytes), time_taken.count(), summary.files_analysed,
             size_of(summary.index_bytes));
  const std::vector<indexer::Problem>& problems = summary.problems;
  if (!problems.empty()) fmt::print("Skipped or only partly indexed:\n");
  for (size_t index = 0; index < std::min(problems.size(), most_listed); ++index) {
    const indexer::Problem& problem = problems[index];
    fmt::print("  {}\n", terminal::printable(problem.path.empty() ? problem.reason
                                                                  : problem.path + ": " + problem.reason));
  }
  if (problems.size() > most_listed) {
    fmt::print("  and {} more; descry status lists them all\n", problems.size() - most_listed);
  }
  std::fflush(stdout);
}

std::string size_of(uint64_t bytes) {
  constexpr std::array<std::pair<double, std::string_view>, 3> units{{{1e9, "GB"}, {1e6, "MB"}, {1e3, "kB"}}};
  const auto size = static_cast<double>(bytes);
  for (const auto& [unit_size, unit] : units) {
    if (size >= unit_size) return fmt::format("{:.1f} {}", size / unit_size, unit);
  }
  return terminal::count_of(bytes, "byte");
}

}  // namespace descry::cli
