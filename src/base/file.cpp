#include "base/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.h"

namespace descry {
namespace {

size_t size_of(int descriptor, std::string_view name) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) throw_system_error("examine", name);
  return static_cast<size_t>(status.st_size);
}

// Locks belong to the open file, not the process, so threads exclude each other too.
struct flock whole_file_lock() { return {.l_type = F_WRLCK, .l_whence = SEEK_SET}; }

}  // namespace

FileDescriptor::FileDescriptor(const fs::path& path, int flags)
    : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {
  if (descriptor_ < 0) throw_system_error("open", path.native());
}

FileDescriptor::~FileDescriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

void read_all(int descriptor, std::string_view name, std::string& contents) {
  // One spare byte shows the end of the file without growing the string.
  contents.resize(size_of(descriptor, name) + 1);
  size_t filled = 0;
  while (true) {
    const ssize_t count = read(descriptor, contents.data() + filled, contents.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw_system_error("read", name);
    if (count > 0) filled += count;
    if (filled == contents.size()) contents.resize(filled * 2);
  }
  contents.resize(filled);
}

std::string read_file(const fs::path& path) {
  std::string contents;
  read_all(FileDescriptor(path, O_RDONLY).get(), path.native(), contents);
  return contents;
}

void write_all(int descriptor, std::string_view name, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw_system_error("write", name);
    if (count > 0) bytes.remove_prefix(count);
  }
}

MappedFile::MappedFile(const fs::path& path) {
  const FileDescriptor file(path, O_RDONLY);
  const size_t size = size_of(file.get(), path.native());
  if (size == 0) return;
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
  if (start == MAP_FAILED) throw_system_error("map", path.native());
  bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void MappedFile::release_pages() const {
  madvise(const_cast<char*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

AtomicFile::AtomicFile(fs::path path)
    : path_(std::move(path)),
      temporary_(path_.native() + ".tmp"),
      descriptor_(temporary_, O_WRONLY | O_CREAT | O_TRUNC) {}

AtomicFile::~AtomicFile() {
  if (!committed_) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  write_all(descriptor_.get(), temporary_.native(), bytes);
  // Only a hint: the disk works while we compute, so commit() has little to wait for.
  sync_file_range(descriptor_.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void AtomicFile::commit() {
  if (fsync(descriptor_.get()) != 0) throw_system_error("write", temporary_.native());
  if (rename(temporary_.c_str(), path_.c_str()) != 0) throw_system_error("replace", path_.native());
  committed_ = true;
  const fs::path parent = fs::absolute(path_).parent_path();
  if (fsync(FileDescriptor(parent, O_RDONLY | O_DIRECTORY).get()) != 0) {
    throw_system_error("write", parent.native());
  }
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

FileLock FileLock::acquire(const fs::path& path) {
  FileDescriptor file(path, O_RDWR | O_CREAT);
  struct flock lock = whole_file_lock();
  while (fcntl(file.get(), F_OFD_SETLKW, &lock) != 0) {
    if (errno != EINTR) throw_system_error("lock", path.native());
  }
  return FileLock(std::move(file));
}

std::optional<FileLock> FileLock::try_acquire(const fs::path& path) {
  FileDescriptor file(path, O_RDWR | O_CREAT);
  struct flock lock = whole_file_lock();
  if (fcntl(file.get(), F_OFD_SETLK, &lock) == 0) return FileLock(std::move(file));
  if (errno != EAGAIN && errno != EACCES) throw_system_error("lock", path.native());
  return std::nullopt;
}

}  // namespace descry
