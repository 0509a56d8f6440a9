#include "store/data_directory.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"

namespace descry::store {
namespace {

// It also shows that descry made the directory.
constexpr std::string_view writing_lock = "descry.lock";

// Never reused, so a reader of an older manifest cannot open a newer file by mistake.
std::string unique_name(std::string_view extension) {
  std::random_device random;
  return fmt::format("{:08x}{:08x}.{}", random(), random(), extension);
}

template <class Part>
std::shared_ptr<const Part> open_part(const fs::path& directory, const FileName& file) {
  const fs::path path = directory / file.name;
  try {
    auto part = std::make_shared<const Part>(path);
    if (part->file().identity() != file.identity)
      part->file().throw_damaged("it is not the file that was written");
    return part;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    throw Error(ErrorKind::damaged_index,
                fmt::format("{} is missing; run `descry index` to rebuild it", path.native()));
  }
}

bool is_marked_damaged(const CheckedFile& file) {
  std::error_code missing;
  return fs::is_symlink(damage_mark(file.path()), missing);
}

}  // namespace

bool DataDirectory::has_index() const { return manifest_stamp() != 0; }

uint64_t DataDirectory::manifest_stamp() const {
  struct stat status{};
  if (stat(manifest_path().c_str(), &status) != 0) {
    if (errno == ENOENT || errno == ENOTDIR) return 0;
    throw_system_error("read", path_.native());
  }
  const std::array<int64_t, 3> facts{static_cast<int64_t>(status.st_ino), status.st_mtim.tv_sec,
                                     status.st_mtim.tv_nsec};
  return hash64(bytes_of(facts)) | 1;
}

Manifest DataDirectory::read_manifest() const {
  std::error_code missing;
  if (!has_index() || !fs::exists(path_ / writing_lock, missing)) {
    throw Error(ErrorKind::not_found,
                fmt::format("there is no index in {} yet; run `descry index SRC` first", path_.native()));
  }
  return load_manifest(manifest_path());
}

std::shared_ptr<const Segment> DataDirectory::open_segment(const FileName& file) const {
  return open_part<Segment>(path_, file);
}

std::shared_ptr<const Catalog> DataDirectory::open_catalog(const FileName& file) const {
  return open_part<Catalog>(path_, file);
}

std::shared_ptr<const Snapshot> DataDirectory::open(const Snapshot* previous) const {
  const auto segment_for = [&](const FileName& file) {
    if (previous != nullptr) {
      const std::vector<FileName>& open = previous->manifest.segments;
      const auto same = std::find(open.begin(), open.end(), file);
      if (same != open.end()) return previous->segments[same - open.begin()];
    }
    return open_segment(file);
  };
  while (true) {
    auto snapshot = std::make_shared<Snapshot>(Snapshot{.manifest = read_manifest()});
    try {
      snapshot->catalog = open_catalog(snapshot->manifest.catalog);
      for (const FileName& file : snapshot->manifest.segments)
        snapshot->segments.push_back(segment_for(file));
      return snapshot;
    } catch (const Error&) {
      // An indexer may have published, and removed these files, meanwhile.
      if (read_manifest().generation == snapshot->manifest.generation) throw;
    }
  }
}

bool DataDirectory::is_sound(const CheckedFile& file) {
  try {
    if (is_marked_damaged(file)) file.verify_all();
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::vector<std::string> DataDirectory::check() const {
  Manifest manifest;
  try {
    manifest = read_manifest();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::damaged_index) throw;
    return {error.what()};
  }
  std::vector<std::string> damage(manifest.segments.size() + 1);
  parallel_for(damage.size(), [&](size_t part) {
    try {
      if (part == manifest.segments.size()) {
        open_catalog(manifest.catalog)->file().verify_all();
      } else {
        open_segment(manifest.segments[part])->file().verify_all();
      }
    } catch (const Error& error) {
      damage[part] = error.what();
    }
  });
  std::erase(damage, "");
  if (!damage.empty() && read_manifest().generation != manifest.generation) return check();
  return damage;
}

void DataDirectory::create() const {
  std::error_code failure;
  if (fs::exists(path_ / writing_lock, failure)) return;
  fs::create_directories(path_, failure);
  // Checked again, because another indexer may be creating it too.
  if (!failure && !fs::is_empty(path_, failure) && !failure && !fs::exists(path_ / writing_lock, failure)) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("{} holds files that descry did not make; name an empty or new directory with --data",
                    path_.native()));
  }
  if (!failure) fs::permissions(path_, fs::perms::owner_all, failure);
  if (failure) {
    throw Error(ErrorKind::unavailable,
                fmt::format("cannot create the data directory {}: {}; name another with --data",
                            path_.native(), failure.message()));
  }
  FileLock::try_acquire(path_ / writing_lock);
}

FileLock DataDirectory::lock_for_writing() const {
  create();
  return FileLock::acquire(path_ / writing_lock);
}

fs::path DataDirectory::new_segment_path() const { return path_ / unique_name("segment"); }

fs::path DataDirectory::new_catalog_path() const { return path_ / unique_name("catalog"); }

void DataDirectory::publish(const Manifest& manifest) const { save_manifest(manifest_path(), manifest); }

void DataDirectory::remove_unused(const Manifest& manifest) const {
  std::set<std::string, std::less<>> used{manifest.catalog.name};
  for (const FileName& segment : manifest.segments) used.insert(segment.name);
  // What cannot be removed now is tried again after the next update.
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_, ignored)) {
    fs::path part = entry.path().filename();
    const bool is_leftover = part.extension() == ".tmp" || part.extension() == ".damaged";
    if (is_leftover) part = part.stem();
    const bool is_part = part.extension() == ".segment" || part.extension() == ".catalog";
    if ((is_part && !used.contains(part.native())) || (is_leftover && part == "manifest")) {
      fs::remove(entry.path(), ignored);
    }
  }
}

}  // namespace descry::store
