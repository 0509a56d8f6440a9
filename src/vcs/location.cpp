#include "vcs/location.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace descry::vcs {
namespace {

// Opened once, since every directory of a tree is asked for several names. One that cannot be read has none.
class Directory {
 public:
  explicit Directory(const fs::path& path)
      : descriptor_(open(path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {}

  bool has_file(const char* name) const { return type_of(name) == S_IFREG; }
  bool has_directory(const char* name) const { return type_of(name) == S_IFDIR; }
  // 0 if it is missing.
  mode_t type_of(const char* name) const {
    struct stat status{};
    return fstatat(descriptor_.get(), name, &status, 0) == 0 ? status.st_mode & S_IFMT : 0;
  }

 private:
  FileDescriptor descriptor_;
};

// Every directory of a CVS checkout names its server and its place there.
std::optional<std::string> cvs_address(const fs::path& directory) {
  const Directory opened(directory);
  if (!opened.has_file("CVS/Root") || !opened.has_file("CVS/Repository")) return std::nullopt;
  try {
    return std::string(trim(read_file(directory / "CVS/Root"))) + '/' +
           std::string(trim(read_file(directory / "CVS/Repository")));
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool is_top_of_cvs_checkout(const fs::path& directory) {
  const std::optional<std::string> address = cvs_address(directory);
  if (!address) return false;
  const std::optional<std::string> above = cvs_address(directory.parent_path());
  return !above || *above + '/' + directory.filename().string() != *address;
}

}  // namespace

std::string_view name_of(System system) {
  switch (system) {
    case System::git: return "git";
    case System::mercurial: return "Mercurial";
    case System::subversion: return "Subversion";
    case System::cvs: return "CVS";
  }
  return {};
}

std::optional<Location> repository_at(const fs::path& directory) {
  const Directory opened(directory);
  if (const mode_t git = opened.type_of(".git");
      git == S_IFREG || (git == S_IFDIR && opened.has_file(".git/HEAD")))
    return Location{System::git, directory};
  if (opened.has_file("HEAD") && opened.has_directory("objects") && opened.has_directory("refs"))
    return Location{System::git, directory, true};
  if (opened.has_file(".hg/requires")) return Location{System::mercurial, directory};
  if (opened.has_file(".svn/wc.db")) return Location{System::subversion, directory};
  if (opened.has_directory("CVS") && is_top_of_cvs_checkout(directory))
    return Location{System::cvs, directory};
  return std::nullopt;
}

std::optional<Location> repository_around(const fs::path& directory) {
  fs::path candidate = fs::absolute(directory).lexically_normal();
  if (!candidate.has_filename()) candidate = candidate.parent_path();
  for (;; candidate = candidate.parent_path()) {
    if (std::optional<Location> found = repository_at(candidate)) return found;
    if (!candidate.has_relative_path()) return std::nullopt;
  }
}

bool is_plain_path(std::string_view path) {
  const std::vector<std::string_view> parts = split(path, '/');
  return std::none_of(parts.begin(), parts.end(), [](std::string_view part) {
    return part.empty() || part == "." || part == ".." || part.find('\0') != std::string_view::npos;
  });
}

}  // namespace descry::vcs
