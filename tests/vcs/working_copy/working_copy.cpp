#include "working_copy/working_copy.h"

#include <array>
#include <fstream>
#include <stdexcept>

#include "base/subprocess.h"
#include "base/text.h"

namespace descry::test {

using vcs::System;

std::string run_in(const fs::path& directory, std::vector<std::string> arguments, std::string_view input) {
  const CommandResult result = run_command(
      {std::move(arguments),
       directory,
       {"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=Ada",
        "GIT_COMMITTER_NAME=Ada", "GIT_AUTHOR_EMAIL=ada@example.org", "GIT_COMMITTER_EMAIL=ada@example.org",
        "HGRCPATH=", "HGUSER=Ada <ada@example.org>", "LC_ALL=C.UTF-8"}},
      input);
  if (result.status != 0) throw std::runtime_error(result.errors + result.output);
  return std::string(trim(result.output));
}

std::map<fs::path, std::string> state_of(const fs::path& directory) {
  std::map<fs::path, std::string> state;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(directory)) {
    if (!entry.is_regular_file()) continue;
    state[entry.path()] = std::to_string(entry.file_size()) + ' ' +
                          std::to_string(entry.last_write_time().time_since_epoch().count());
  }
  return state;
}

WorkingCopy::WorkingCopy(fs::path root, System system, fs::path server)
    : root_(std::move(root)), system_(system), server_(std::move(server)) {
  fs::create_directories(root_);
  if (system_ == System::git) (*this)({"init", "--initial-branch=main"});
  if (system_ == System::mercurial) (*this)({"init"});
  if (system_ == System::subversion) {
    run_in(root_, {"svnadmin", "create", server_});
    (*this)({"mkdir", "-m", "Lay out", "file://" + server_.string() + "/trunk"});
    (*this)({"checkout", "file://" + server_.string() + "/trunk", "."});
  }
  if (system_ == System::cvs) {
    (*this)({"-d", server_, "init"});
    fs::create_directory(server_ / "module");
    run_in(root_.parent_path(), {"cvs", "-d", server_, "checkout", "-d", root_.filename(), "module"});
  }
}

std::string WorkingCopy::operator()(std::vector<std::string> arguments) const {
  constexpr std::array programs{"git", "hg", "svn", "cvs"};
  arguments.insert(arguments.begin(), programs.at(static_cast<size_t>(system_)));
  return run_in(root_, std::move(arguments));
}

void WorkingCopy::add(const fs::path& path) const {
  if (system_ == System::subversion) (*this)({"add", "--", path.string() + '@'});
  if (system_ == System::cvs) (*this)({"add", "--", path});
}

void WorkingCopy::write(const std::string& path, std::string_view contents) const {
  fs::path directory;
  for (const fs::path& part : fs::path(path).parent_path()) {
    directory /= part;
    if (fs::create_directory(root_ / directory)) add(directory);
  }
  const bool is_new = !fs::exists(root_ / path);
  std::ofstream(root_ / path, std::ios::binary) << contents;
  if (is_new) add(path);
}

void WorkingCopy::remove(const std::string& path) const {
  fs::remove(root_ / path);
  if (system_ == System::subversion || system_ == System::cvs) (*this)({"remove", "--", path});
}

void WorkingCopy::rename(const std::string& from, const std::string& to) const {
  if (system_ == System::cvs) {
    write(to, read_file(root_ / from));
    remove(from);
  } else {
    (*this)({"mv", "--", from, to});
  }
}

void WorkingCopy::tag(const std::string& name) const {
  if (system_ == System::subversion) {
    (*this)({"copy", "--parents", "-m", "Tag", "^/trunk", "^/tags/" + name});
  } else {
    (*this)({"tag", name});
  }
}

std::string WorkingCopy::commit(const std::string& message) {
  const std::string date = std::to_string(time_ += 86'400) + " +0000";
  switch (system_) {
    case System::git:
      (*this)({"add", "--all"});
      run_in(root_, {"env", "GIT_COMMITTER_DATE=" + date, "git", "commit", "--date", date, "-m", message});
      return (*this)({"rev-parse", "HEAD"});
    case System::mercurial: return (*this)({"commit", "--addremove", "-m", message});
    case System::subversion: return (*this)({"commit", "--username=Ada", "-m", message});
    default: return (*this)({"commit", "-m", message});
  }
}

}  // namespace descry::test
