// Room for working data of any size: the first part in memory, the rest in a file that has no name.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>

#include "base/file.h"

namespace descry {

// Thread-safe. A piece must be read whole, as it was written.
class Scratch {
 public:
  // The file is made only if it is needed, and has this path for a moment.
  Scratch(fs::path path, size_t memory_limit);

  // Returns where the room starts.
  uint64_t reserve(uint64_t size) { return size_.fetch_add(size); }
  void write(uint64_t offset, std::string_view piece);
  void read(uint64_t offset, std::span<char> piece) const;

 private:
  fs::path path_;
  size_t memory_limit_;
  std::unique_ptr<char[]> memory_;  // NOLINT(*-avoid-c-arrays): a vector would touch every page.
  std::atomic<uint64_t> size_ = 0;
  std::once_flag opening_;
  FileDescriptor file_;
};

}  // namespace descry
