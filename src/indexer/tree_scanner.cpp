#include "indexer/tree_scanner.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "vcs/git_plumbing.h"

namespace descry::indexer {
namespace {

using store::DocumentKind;

int64_t nanoseconds_of(timespec time) { return time.tv_sec * int64_t{1'000'000'000} + time.tv_nsec; }

Entry skipped(std::string path, DocumentKind kind, std::string reason) {
  Entry entry;
  entry.path = std::move(path);
  entry.skip(kind, std::move(reason));
  return entry;
}

std::string last_system_error() { return "cannot be read: " + std::generic_category().message(errno); }

// The untracked paths that Git ignores below a directory.
struct GitIgnores {
  std::string directory;
  std::vector<std::string> paths;

  bool has(std::string_view path, EntryType type) const {
    if (paths.empty()) return false;
    const std::string inner(path.substr(directory.empty() ? 0 : directory.size() + 1));
    return std::binary_search(paths.begin(), paths.end(), type == EntryType::directory ? inner + '/' : inner);
  }
};

}  // namespace

// What a directory's entries inherit from above.
struct TreeScanner::Place {
  std::shared_ptr<const GitIgnores> ignores = std::make_shared<GitIgnores>();
  bool is_ignored = false;  // Entered only for the paths that the configuration keeps.
  std::vector<fs::path> followed_links;
};

struct TreeScanner::Child {
  Entry entry;
  bool is_directory = false;  // Then its path ends with a slash, which makes it sort as its contents do.
  bool is_ignored = false;
  bool is_link = false;
};

TreeScanner::TreeScanner(const ProjectSource& project, const ScanContext& context)
    : project_(project),
      context_(context),
      root_(context.config.source_root),
      started_(std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count()) {}

Entry TreeScanner::file_entry(std::string path, const struct stat& status) const {
  Entry entry;
  entry.path = std::move(path);
  entry.inode = status.st_ino;
  entry.record.modified = status.st_mtim.tv_sec;
  entry.expect_file(status.st_size);
  // The change time moves on every write, whatever is done to the date. But a second write within one tick
  // of the file system's clock would not move it, so a file that has only just changed gets no stamp.
  const int64_t changed = nanoseconds_of(status.st_ctim);
  const int64_t tick = status.st_ctim.tv_nsec == 0 ? 2'000'000'000 : 20'000'000;
  const std::array<int64_t, 4> facts{status.st_size, nanoseconds_of(status.st_mtim), changed,
                                     static_cast<int64_t>(status.st_ino)};
  if (changed + tick < started_)
    entry.record.stamp = hash64(store::bytes_of(facts), project_.fingerprint) | 1;
  return entry;
}

bool TreeScanner::is_selected(const std::string& path, EntryType type, const Place& place,
                              bool& is_ignored) const {
  if (path == project_.settings.path) return true;
  const std::vector<std::string>& inner = project_.inner_projects;
  if (!project_.selection.takes(path, type) || std::find(inner.begin(), inner.end(), path) != inner.end())
    return false;
  is_ignored = (place.is_ignored || place.ignores->has(path, type)) && !project_.selection.keeps(path);
  if (type == EntryType::file) return !is_ignored;
  return (!is_ignored || project_.selection.keeps_below(path)) &&
         join_path(root_, path) != context_.data.native();
}

bool TreeScanner::may_follow(const fs::path& link, const Place& place) const {
  const std::vector<std::string>& allowed = context_.config.indexing.symlink_targets;
  std::error_code broken;
  const fs::path target = allowed.empty() ? fs::path() : fs::canonical(link, broken);
  if (target.empty() || is_within(target.native(), root_)) return false;
  // A link back to where the walk already is would never end.
  const auto is_around = [&](const fs::path& place_on_the_way) {
    return is_within(place_on_the_way.native(), target.native());
  };
  if (is_around(fs::canonical(link.parent_path(), broken)) ||
      std::any_of(place.followed_links.begin(), place.followed_links.end(), is_around))
    return false;
  return std::any_of(allowed.begin(), allowed.end(), [&](const std::string& directory) {
    const fs::path real = fs::canonical(directory, broken);
    return !real.empty() && is_within(target.native(), real.native());
  });
}

void TreeScanner::examine(int directory, const char* name, std::string path, const Place& place,
                          std::vector<Child>& children) const {
  struct stat status{};
  const bool exists = fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
  if (!exists && (errno == ENOENT || errno == ENOTDIR)) return;
  const std::string failure = exists ? "" : last_system_error();
  Child child{.is_link = S_ISLNK(status.st_mode)};
  if (child.is_link && may_follow(join_path(root_, path), place)) fstatat(directory, name, &status, 0);
  child.is_directory = S_ISDIR(status.st_mode);
  if (!is_selected(path, child.is_directory ? EntryType::directory : EntryType::file, place,
                   child.is_ignored))
    return;

  if (child.is_directory) {
    child.entry.path = std::move(path) + '/';
  } else if (S_ISREG(status.st_mode)) {
    child.entry = file_entry(std::move(path), status);
  } else if (S_ISLNK(status.st_mode)) {
    std::error_code gone;
    child.entry = skipped(path, DocumentKind::link, fs::read_symlink(join_path(root_, path), gone));
    child.entry.record.modified = status.st_mtim.tv_sec;
  } else {
    child.entry =
        skipped(std::move(path), DocumentKind::skipped_file, exists ? "a pipe, socket or device" : failure);
  }
  children.push_back(std::move(child));
}

EntryList TreeScanner::expand(std::vector<Child> children, const Place& place) const {
  std::vector<Child*> ordered;
  std::vector<const Child*> directories;
  ordered.reserve(children.size());
  for (Child& child : children) ordered.push_back(&child);
  std::sort(ordered.begin(), ordered.end(),
            [](const Child* left, const Child* right) { return left->entry.path < right->entry.path; });
  const auto is_directory = [](const Child* child) { return child->is_directory; };
  std::copy_if(ordered.begin(), ordered.end(), std::back_inserter(directories), is_directory);
  context_.progress.files_found += children.size() - directories.size();

  std::vector<EntryList> contents(directories.size());
  parallel_for(directories.size(), [&](size_t number) {
    const Child& child = *directories[number];
    const std::string path = child.entry.path.substr(0, child.entry.path.size() - 1);
    Place inner = place;
    inner.is_ignored = child.is_ignored;
    std::error_code gone;
    if (child.is_link)
      inner.followed_links.push_back(fs::canonical(fs::path(join_path(root_, path)).parent_path(), gone));
    contents[number] = scan_directory(path, std::move(inner));
  });

  std::vector<Entry> files;
  files.reserve(children.size() - directories.size());
  for (Child* child : ordered) {
    if (!child->is_directory) files.push_back(std::move(child->entry));
  }
  context_.previous.reuse_blobs(files);

  EntryWriter writer(context_.scratch);
  auto next_file = files.begin();
  auto next_contents = contents.begin();
  for (const Child* child : ordered) {
    if (child->is_directory) {
      writer.add_all(*next_contents++);
    } else {
      writer.add(*next_file++);
    }
  }
  return writer.finish();
}

EntryList TreeScanner::scan_directory(const std::string& path, Place place) const {
  context_.cancellation.check();
  const fs::path full = join_path(root_, path);
  if (context_.options.before_listing) context_.options.before_listing(full, path);
  const auto give_up = [&](const std::string& reason) {
    if (path == project_.settings.path) throw Error(ErrorKind::unavailable, full.native() + " " + reason);
    EntryWriter writer(context_.scratch);
    writer.add(skipped(path, DocumentKind::skipped_directory, reason));
    return writer.finish();
  };
  std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(full.c_str()), closedir);
  if (!directory) return errno == ENOENT ? EntryList() : give_up(last_system_error());

  std::vector<std::string> names;
  while (const dirent* entry = readdir(directory.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  if (const auto repository = std::find(names.begin(), names.end(), ".git") != names.end()
                                  ? vcs::repository_at(full)
                                  : std::nullopt) {
    try {
      place.ignores = std::make_shared<GitIgnores>(GitIgnores{path, vcs::ignored_paths(*repository, full)});
    } catch (const Error& error) {
      // Indexing it regardless would publish the very files, such as secrets, that its owner ignores.
      return give_up(std::string("is left out, because Git cannot say what it ignores: ") + error.what());
    }
  }
  std::vector<Child> children;
  children.reserve(names.size());
  for (const std::string& name : names)
    examine(dirfd(directory.get()), name.c_str(), join_path(path, name), place, children);
  directory.reset();
  return expand(std::move(children), place);
}

TreeScanner::Place TreeScanner::place_above(const std::string& path) const {
  Place place;
  const bool is_whole_project = path == project_.settings.path;
  // Below a kept path, only a scan from the project's top can tell what Git ignores.
  const bool needs_top = is_whole_project || project_.selection.keeps_below(directory_of(path));
  const std::string start(needs_top ? std::string_view(project_.settings.path) : directory_of(path));
  const fs::path full = join_path(root_, start);
  const std::optional<vcs::Location> repository = vcs::repository_around(full);
  std::error_code missing;
  if (repository && repository->system == vcs::System::git && !repository->bare &&
      fs::is_directory(full, missing) && !(is_whole_project && repository->root == full)) {
    place.ignores = std::make_shared<GitIgnores>(GitIgnores{start, vcs::ignored_paths(*repository, full)});
  }
  for (std::string_view above = directory_of(path); above.size() > start.size();
       above = directory_of(above)) {
    place.is_ignored = place.is_ignored || place.ignores->has(above, EntryType::directory);
  }
  return place;
}

EntryList TreeScanner::scan(const std::string& path) const {
  const Place place = place_above(path);
  std::vector<Child> children;
  if (!path.empty()) examine(AT_FDCWD, join_path(root_, path).c_str(), path, place, children);
  return path.empty() ? scan_directory(path, place) : expand(std::move(children), place);
}

}  // namespace descry::indexer
