// The container of every index file: numbered sections, a format version and a checksum for each page.
// A page is verified when it is first read, so opening is instant and damage never becomes a wrong answer.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "store/encoding.h"

namespace descry::store {

constexpr uint32_t format_version = 1;

class CheckedFileWriter {
 public:
  explicit CheckedFileWriter(const fs::path& path) : file_(path) {}

  // Sections are numbered in the order in which they end.
  void append(std::string_view bytes);
  uint64_t section_size() const { return size_ - section_start_; }
  void end_section();
  void add_section(std::string_view bytes);
  // Makes the file appear, and returns what CheckedFile::identity() will give.
  uint64_t commit();

 private:
  void flush_pages();

  AtomicFile file_;
  std::string pending_;
  uint64_t size_ = 0;
  uint64_t section_start_ = 0;
  std::vector<uint64_t> section_bounds_;
  std::vector<uint32_t> checksums_;
};

class CheckedFile;

// Some bytes of a CheckedFile, which must outlive it. Every read is checked for bounds and damage.
class Section {
 public:
  Section() = default;
  Section(const CheckedFile& file, uint64_t start, uint64_t size)
      : file_(&file), start_(start), size_(size) {}

  uint64_t size() const { return size_; }
  std::string_view bytes() const { return bytes(0, size_); }
  inline std::string_view bytes(uint64_t offset, uint64_t size) const;
  // Asks the processor to start loading bytes that will be read soon.
  void prefetch(uint64_t offset, uint64_t size) const;

 private:
  const CheckedFile* file_ = nullptr;
  uint64_t start_ = 0;
  uint64_t size_ = 0;
};

// A section that holds an array.
template <class Record>
class Records {
 public:
  Records() = default;
  explicit Records(Section section) : section_(section) {}

  uint32_t size() const { return static_cast<uint32_t>(section_.size() / sizeof(Record)); }
  const Record& operator[](uint64_t index) const { return slice(index, 1).front(); }
  std::span<const Record> all() const { return slice(0, size()); }
  std::span<const Record> slice(uint64_t first, uint64_t count) const {
    const std::string_view bytes = section_.bytes(first * sizeof(Record), count * sizeof(Record));
    return {reinterpret_cast<const Record*>(bytes.data()), count};
  }

 private:
  Section section_;
};

// Thread-safe. Throws `damaged_index`, naming the file; a newer format is `unavailable`.
class CheckedFile {
 public:
  static constexpr uint64_t page_size = 4096;

  explicit CheckedFile(fs::path path);

  const fs::path& path() const { return path_; }
  uint64_t size() const { return mapping_.bytes().size(); }
  // A hash of the whole contents.
  uint64_t identity() const { return identity_; }
  Section section(size_t number) const;
  void verify_all() const;
  void release_pages() const { mapping_.release_pages(); }
  [[noreturn]] void throw_damaged(std::string_view problem) const;

 private:
  friend class Section;
  void verify_page(uint64_t page) const;

  fs::path path_;
  MappedFile mapping_;
  uint64_t identity_ = 0;
  uint64_t body_size_ = 0;
  std::span<const uint32_t> checksums_;
  std::span<const uint64_t> section_bounds_;
  mutable std::vector<std::atomic<uint64_t>> verified_pages_;
};

// Exists once any reader has found `file` damaged.
fs::path damage_mark(const fs::path& file);

std::string_view Section::bytes(uint64_t offset, uint64_t size) const {
  if (offset > size_ || size > size_ - offset) throw_malformed();
  if (size == 0) return {};
  const uint64_t start = start_ + offset;
  for (uint64_t page = start / CheckedFile::page_size; page * CheckedFile::page_size < start + size; ++page) {
    if ((file_->verified_pages_[page / 64].load(std::memory_order_relaxed) >> (page % 64) & 1) == 0) {
      file_->verify_page(page);
    }
  }
  return {file_->mapping_.bytes().data() + start, size};
}

}  // namespace descry::store
