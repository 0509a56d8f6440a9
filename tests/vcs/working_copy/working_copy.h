// Makes real repositories for tests, with each system's own client.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "vcs/location.h"

namespace descry::test {

// Runs a program that must succeed, apart from the user's own settings, and returns its trimmed output.
std::string run_in(const fs::path& directory, std::vector<std::string> arguments,
                   std::string_view input = {});

// Every file below a directory, with its size and time, to tell whether anything was written there.
std::map<fs::path, std::string> state_of(const fs::path& directory);

class WorkingCopy {
 public:
  // A new, empty repository. Subversion and CVS keep their server's side in `server`.
  explicit WorkingCopy(fs::path root, vcs::System system = vcs::System::git, fs::path server = {});

  const fs::path& root() const { return root_; }
  vcs::Location location() const { return {system_, root_}; }

  // Each also tells the client.
  void write(const std::string& path, std::string_view contents) const;
  void remove(const std::string& path) const;
  void rename(const std::string& from, const std::string& to) const;
  void tag(const std::string& name) const;
  // As Ada, a day after the last. Returns the id of a Git commit.
  std::string commit(const std::string& message);

  // Runs the client with these arguments.
  std::string operator()(std::vector<std::string> arguments) const;

 private:
  void add(const fs::path& path) const;

  fs::path root_;
  vcs::System system_;
  fs::path server_;
  int64_t time_ = 1'700'000'000;  // 2023-11-14
};

}  // namespace descry::test
