#include "vcs/git_client.h"

namespace descry::vcs {

Command plain_git_command() {
  Command command;
  command.arguments = {"git", "--no-pager", "--no-optional-locks", "--literal-pathspecs"};
  // These outrank a repository's own settings, which could name programs to run.
  for (const char* setting :
       {"core.fsmonitor=false", "core.hooksPath=/dev/null", "log.showSignature=false"}) {
    command.arguments.insert(command.arguments.end(), {"-c", setting});
  }
  command.environment = {"LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1",
                         "GIT_ALLOW_PROTOCOL=none",
                         // When we run inside a hook, these describe some other repository.
                         "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE",
                         "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_GLOB_PATHSPECS",
                         "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"};
  return command;
}

Command git_command(const Location& location, const fs::path& directory) {
  Command command = plain_git_command();
  command.directory = directory;
  // Git checks the owner only of a repository that it has to search for.
  const fs::path root = fs::absolute(location.root);
  command.arguments.push_back("--git-dir=" + (location.bare ? root : root / ".git").string());
  if (!location.bare) command.arguments.push_back("--work-tree=" + root.string());
  return command;
}

void create_bare_repository(const fs::path& directory) {
  Client(plain_git_command(), default_time_limit)
      .run({"init", "--quiet", "--bare", "--template=", "--", directory.string()});
}

bool is_object_id(std::string_view text) {
  return (text.size() == 40 || text.size() == 64) &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace descry::vcs
