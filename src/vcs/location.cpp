#include "vcs/location.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace descry::vcs {
namespace {

// A directory that cannot be read holds no repository.
bool has(const fs::path& path, fs::file_type type) {
  std::error_code ignored;
  return fs::status(path, ignored).type() == type;
}

bool has_file(const fs::path& path) { return has(path, fs::file_type::regular); }
bool has_directory(const fs::path& path) { return has(path, fs::file_type::directory); }

// Every directory of a CVS checkout names its server and its place there.
std::optional<std::string> cvs_address(const fs::path& directory) {
  if (!has_file(directory / "CVS/Root") || !has_file(directory / "CVS/Repository")) return std::nullopt;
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
  if (has_file(directory / ".git/HEAD") || has_file(directory / ".git"))
    return Location{System::git, directory};
  if (has_file(directory / "HEAD") && has_directory(directory / "objects") &&
      has_directory(directory / "refs")) {
    return Location{System::git, directory, true};
  }
  if (has_file(directory / ".hg/requires")) return Location{System::mercurial, directory};
  if (has_file(directory / ".svn/wc.db")) return Location{System::subversion, directory};
  if (is_top_of_cvs_checkout(directory)) return Location{System::cvs, directory};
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
