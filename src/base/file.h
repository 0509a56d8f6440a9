// Files: read whole, mapped, written atomically, locked. Every failure throws an Error that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace descry {

namespace fs = std::filesystem;

class FileDescriptor {
 public:
  explicit FileDescriptor(int descriptor = -1) : descriptor_(descriptor) {}
  // Opens with O_CLOEXEC added. New files are private to their owner.
  FileDescriptor(const fs::path& path, int flags);
  FileDescriptor(FileDescriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileDescriptor();

  int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_;
};

// Replaces `contents` with the rest of the file, reusing its capacity. `name` is for errors.
void read_all(int descriptor, std::string_view name, std::string& contents);
std::string read_file(const fs::path& path);
void write_all(int descriptor, std::string_view name, std::string_view bytes);

class MappedFile {
 public:
  explicit MappedFile(const fs::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }
  // Takes the pages read so far out of this process's resident memory. They come back when they are read.
  void release_pages() const;

 private:
  std::string_view bytes_;
};

// Appears under its name, whole and durable, on commit(); otherwise it is removed.
// Until then it is called NAME.tmp, so one process at a time may write a name.
class AtomicFile {
 public:
  explicit AtomicFile(fs::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  // Unbuffered: pass large pieces.
  void write(std::string_view bytes);
  void commit();

 private:
  fs::path path_;
  fs::path temporary_;
  FileDescriptor descriptor_;
  bool committed_ = false;
};

void write_file_atomically(const fs::path& path, std::string_view bytes);

// An exclusive advisory lock, released when the object or its process goes away.
class FileLock {
 public:
  static FileLock acquire(const fs::path& path);
  static std::optional<FileLock> try_acquire(const fs::path& path);

 private:
  explicit FileLock(FileDescriptor descriptor) : descriptor_(std::move(descriptor)) {}
  FileDescriptor descriptor_;
};

}  // namespace descry
