// A source tree with a cache of its own, and the real programs run inside it.
#pragma once

#include <gmock/gmock.h>

#include "base/subprocess.h"
#include "support/temporary_directory.h"

namespace descry::test {

using Arguments = std::vector<std::string>;

// From the environment variable DESCRY, or else from the build that this test belongs to.
std::string descry_program();
Arguments operator+(Arguments left, const Arguments& right);
std::vector<std::string> lines_of(std::string_view text);
// Status 2, no output, and one line on standard error that holds each of `parts`.
void expect_refusal(const CommandResult& result, const std::vector<std::string>& parts);

struct File {
  fs::path name;
  std::string contents;
};

class SourceTree {
 public:
  SourceTree(std::initializer_list<File> files = {});

  fs::path root() const { return directory_.path() / "source"; }
  // Beside the source root.
  fs::path outside(const fs::path& name) const { return directory_.path() / name; }
  void write(const fs::path& name, std::string_view contents) const {
    directory_.write("source" / name, contents);
  }
  // Throws if it fails.
  void index(const Arguments& options = {}) const;

  // `directory` is below the root.
  CommandResult run(const Arguments& command, const fs::path& directory = ".") const;
  CommandResult descry(const Arguments& arguments, const fs::path& directory = ".") const;
  // Runs a shell command, in which $DESCRY is the program, on a pseudo-terminal. Returns what that showed.
  std::string on_terminal(const std::string& command) const;

 private:
  TemporaryDirectory directory_;
};

}  // namespace descry::test
