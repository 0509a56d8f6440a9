#include "base/scratch.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace descry {

Scratch::Scratch(fs::path path, size_t memory_limit)
    : path_(std::move(path)), memory_limit_(memory_limit), memory_(new char[memory_limit]) {}

void Scratch::write(uint64_t offset, std::string_view piece) {
  if (piece.empty()) return;
  if (offset + piece.size() <= memory_limit_) {
    std::copy(piece.begin(), piece.end(), memory_.get() + offset);
    return;
  }
  std::call_once(opening_, [this] {
    file_ = FileDescriptor(path_, O_RDWR | O_CREAT | O_TRUNC);
    unlink(path_.c_str());
  });
  while (!piece.empty()) {
    const ssize_t count = pwrite(file_.get(), piece.data(), piece.size(), static_cast<off_t>(offset));
    if (count < 0) throw_system_error("write", path_.native());
    piece.remove_prefix(count);
    offset += count;
  }
}

void Scratch::read(uint64_t offset, std::span<char> piece) const {
  if (piece.empty()) return;
  if (offset + piece.size() <= memory_limit_) {
    std::copy_n(memory_.get() + offset, piece.size(), piece.begin());
  } else if (std::cmp_not_equal(pread(file_.get(), piece.data(), piece.size(), static_cast<off_t>(offset)),
                                piece.size())) {
    throw_system_error("read", path_.native());
  }
}

}  // namespace descry
