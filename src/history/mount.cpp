#include "history/mount.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/paths.h"
#include "mirrors/mirrors.h"
#include "service/files.h"

namespace descry::history {
namespace {

std::string_view below(std::string_view path, std::string_view directory) {
  return directory.empty() ? path : path.substr(std::min(path.size(), directory.size() + 1));
}

std::string path_between(const fs::path& outer, const fs::path& inner) {
  const std::string path = inner.lexically_relative(outer).string();
  return path == "." ? "" : path;
}

// The files that make a directory pass for a repository, and the links that could stand for their folders.
std::vector<std::string_view> markers_of(const vcs::Location& location) {
  switch (location.system) {
    case vcs::System::mercurial: return {".hg", ".hg/requires"};
    case vcs::System::subversion: return {".svn", ".svn/wc.db"};
    case vcs::System::cvs: return {"CVS", "CVS/Root"};
    default:
      return location.bare ? std::vector<std::string_view>{"HEAD"}
                           : std::vector<std::string_view>{".git", ".git/HEAD"};
  }
}

fs::path own_file(const store::DataDirectory& data, std::string_view mount_path, std::string_view extension) {
  const Hash128 hash = hash128(mount_path);
  return history_folder(data) / fmt::format("{:016x}{:016x}{}", hash.high, hash.low, extension);
}

}  // namespace

std::string Mount::to_repository(std::string_view source_path) const {
  return join_path(inner, below(source_path, path));
}

std::optional<std::string> Mount::to_source(std::string_view repository_path) const {
  if (!is_within(repository_path, inner) || !vcs::is_plain_path(repository_path)) return std::nullopt;
  return join_path(path, below(repository_path, inner));
}

fs::path history_folder(const store::DataDirectory& data) { return data.path() / "history"; }

fs::path commit_index_file(const store::DataDirectory& data, std::string_view mount_path) {
  return own_file(data, mount_path, ".sqlite");
}

bool is_switched_on(const config::History& settings, std::string_view path) {
  return settings.enabled &&
         std::none_of(settings.exclude.begin(), settings.exclude.end(), [&](const auto& excluded) {
           return is_within(path, service::normalize_path(excluded));
         });
}

// A project that is fetched from a URL has no directory in the source tree.
std::optional<Mount> Mounts::mirror_around(std::string_view directory) const {
  const std::string_view name = directory.substr(0, directory.find('/'));
  std::error_code ignored;
  const fs::path mirror = mirrors::copies_folder(data_) / name;
  if (name.empty() || !fs::exists(mirror, ignored)) return std::nullopt;
  for (const store::Project& project : snapshot_.catalog->projects()) {
    if (project.path != name || project.revisions.empty() || project.revisions[0].commit.empty()) continue;
    if (!vcs::repository_at(snapshot_.manifest.source_root / name))
      return Mount{{vcs::System::git, mirror, true}, project.path};
  }
  return std::nullopt;
}

// Such files can be committed, by mistake or to borrow the history of a project that their author may not
// read.
bool Mounts::is_content_of(const vcs::Location& outer, const vcs::Location& inner) const {
  if (outer.system == vcs::System::git && inner.system == vcs::System::git && !inner.bare) return false;
  try {
    const std::unique_ptr<vcs::Repository> repository = open(mount_at(outer));
    const std::vector<std::string_view> markers = markers_of(inner);
    return std::any_of(markers.begin(), markers.end(), [&](std::string_view marker) {
      const std::string path = join_path(path_between(outer.root, inner.root), marker);
      const std::string revision = repository->checked_out(path).revision;
      return !revision.empty() && repository->read(revision, path);
    });
  } catch (const Error&) {
    return false;  // A broken repository must not cost those inside it their history.
  }
}

Mount Mounts::mount_at(const vcs::Location& location) const {
  const fs::path& source_root = snapshot_.manifest.source_root;
  const std::string path = path_between(source_root, location.root);
  if (is_within(path, "..")) return {location, "", path_between(location.root, source_root)};
  return {location, path, ""};
}

std::optional<Mount> Mounts::around(std::string_view directory) const {
  if (!is_switched_on(settings_, directory)) return std::nullopt;
  if (std::optional<Mount> mirror = mirror_around(directory)) return mirror;
  std::optional<vcs::Location> found = vcs::repository_around(snapshot_.manifest.source_root / directory);
  while (found && found->root.has_relative_path()) {
    const std::optional<vcs::Location> outer = vcs::repository_around(found->root.parent_path());
    if (!outer || !is_content_of(*outer, *found)) break;
    found = outer;
  }
  return found ? std::optional(mount_at(*found)) : std::nullopt;
}

bool Mounts::has_marker(std::string_view directory) const {
  return directory.empty() || vcs::repository_at(snapshot_.manifest.source_root / directory);
}

std::unique_ptr<vcs::Repository> Mounts::open(const Mount& mount) const {
  return vcs::open(mount.location, {own_file(data_, mount.location.root.string(), ".scratch"),
                                    std::chrono::seconds(settings_.time_limit)});
}

}  // namespace descry::history
