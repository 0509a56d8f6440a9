// `descry serve`.
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/progress.h"
#include "server/daemon.h"
#include "terminal/attendant.h"
#include "terminal/output.h"

namespace descry::cli {
namespace {

using namespace std::chrono_literals;

// Holds back the signals that the main thread waits for. Make it before any other thread starts.
class Signals {
 public:
  Signals() {
    sigemptyset(&awaited_);
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&awaited_, number);
    pthread_sigmask(SIG_BLOCK, &awaited_, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
  }

  // Waits up to `time`, which is under a second, and keeps the daemon's configuration current.
  // False once it is time to stop; a second signal then ends the process at once.
  bool tend(server::Daemon& daemon, std::chrono::nanoseconds time) const {
    const timespec limit{.tv_nsec = time.count()};
    const int number = sigtimedwait(&awaited_, nullptr, &limit);
    const bool terminal_has_closed = number == SIGHUP && has_terminal_ && isatty(STDERR_FILENO) == 0;
    if (number == SIGTERM || number == SIGINT || terminal_has_closed) {
      pthread_sigmask(SIG_UNBLOCK, &awaited_, nullptr);
      return false;
    }
    if (number == SIGHUP) {
      daemon.reload();
    } else {
      daemon.reload_if_changed();
    }
    return true;
  }

 private:
  sigset_t awaited_;
  bool has_terminal_ = isatty(STDERR_FILENO) != 0;
};

// The usual soft limit of 1024 is less than the connections allowed.
void allow_many_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 65'536));
  setrlimit(RLIMIT_NOFILE, &limit);
}

void announce(std::string_view state, const server::Daemon& daemon) {
  const std::string line = fmt::format("{} at {}\n", state, daemon.url());
  std::fputs(line.c_str(), stdout);
  std::fflush(stdout);
}

// False if a signal ended the wait.
bool show_first_update(server::Daemon& daemon, const Signals& signals, const store::DataDirectory& data) {
  const auto start = std::chrono::steady_clock::now();
  {
    const ProgressBar bar(daemon.upkeep().progress());
    while (!daemon.upkeep().first_update()) {
      if (!signals.tend(daemon, 50ms)) return false;
    }
  }
  const indexer::Keeper::Status status = *daemon.upkeep().first_update();
  if (status.last_error.empty()) {
    print_summary(*status.last_summary, std::chrono::steady_clock::now() - start);
  } else if (data.has_index()) {
    daemon.log().event(server::Level::error, "cannot update the index", {{"cause", status.last_error}});
  } else {
    throw Error(ErrorKind::unavailable, status.last_error);
  }
  return true;
}

int run_serve(terminal::CommandLine& line) {
  std::optional<config::ListenAddress> address;
  std::optional<bool> projects;
  std::vector<std::string> revisions;
  bool allows_anonymous = false;
  line.option("--listen", "HOST:PORT", "Where to listen (default: 127.0.0.1:8080)",
              [&](const std::string& text) {
                address = config::ListenAddress::parse(text);
                if (!address) line.refuse("--listen takes HOST:PORT, such as 127.0.0.1:8080");
              });
  line.flag("-P,--projects", "Each top-level directory is a project", [&] { projects = true; });
  line.option("--revisions", "GLOB", "Also index these branches and tags", revisions);
  line.flag("--allow-anonymous", "Let anyone who can connect read without signing in", allows_anonymous);
  const std::vector<std::string> arguments = line.parse(0, 1);
  const terminal::Workspace workspace = line.workspace(arguments.empty() ? "" : arguments.front());
  if ((projects || !revisions.empty()) && workspace.config.source_root.empty()) {
    line.refuse("--projects and --revisions say how to index, so they need SRC");
  }

  const auto load = [&] {
    const fs::path& file = workspace.config.file;
    config::Config config = file.empty() ? config::Config() : config::load(file);
    config.source_root = workspace.config.source_root;
    if (address) config.server.listen = *address;
    if (projects) config.indexing.directories_are_projects = projects;
    if (!revisions.empty()) config.indexing.revisions = revisions;
    config.server.allow_anonymous |= allows_anonymous;
    return config;
  };
  const Signals signals;
  allow_many_open_files();
  server::Daemon daemon(workspace.data, load);
  announce("Serving", daemon);
  if (daemon.upkeep().follows_sources() && !show_first_update(daemon, signals, workspace.data)) return 0;
  const terminal::Attendant attendant({grep_command(), search_command(), symbol_command(), callers_command(),
                                       outline_command(), log_command(), blame_command()},
                                      {daemon.service(), daemon.upkeep().follows_sources(),
                                       std::bind_front(&server::IndexUpkeep::catch_up, &daemon.upkeep())});
  if (daemon.upkeep().follows_sources()) announce("Ready", daemon);
  while (signals.tend(daemon, 500ms)) {
  }
  return 0;
}

}  // namespace

terminal::Command serve_command() {
  return {"serve", "[SRC]", "Serve the pages and APIs; given SRC, also index it and keep it fresh",
          run_serve};
}

}  // namespace descry::cli
