#include "store/checked_file.h"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <cstring>

#include "base/error.h"
#include "base/hash.h"

namespace descry::store {
namespace {

constexpr std::array<char, 8> descry_magic{'d', 'e', 's', 'c', 'r', 'y', '\r', '\n'};
constexpr size_t write_size = size_t{1} << 20;

// Every version ends this way, so that damage is never taken for a newer format.
struct Footer {
  uint64_t body_size = 0;
  uint64_t identity = 0;
  uint64_t bounds_hash = 0;
  uint32_t section_count = 0;
  uint32_t version = format_version;
  uint64_t footer_hash = 0;
  std::array<char, 8> magic = descry_magic;

  uint64_t hash() const {
    return hash64({reinterpret_cast<const char*>(this), offsetof(Footer, footer_hash)});
  }
};

uint32_t checksum_of(std::string_view page) { return static_cast<uint32_t>(hash64(page)); }

// An even number, which keeps what follows them aligned.
uint64_t checksum_count(uint64_t body_size) {
  const uint64_t pages = (body_size + CheckedFile::page_size - 1) / CheckedFile::page_size;
  return pages + pages % 2;
}

}  // namespace

void CheckedFileWriter::append(std::string_view bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, write_size - pending_.size());
    pending_ += piece;
    bytes.remove_prefix(piece.size());
    if (pending_.size() == write_size) flush_pages();
  }
}

void CheckedFileWriter::flush_pages() {
  for (size_t at = 0; at < pending_.size(); at += CheckedFile::page_size) {
    checksums_.push_back(checksum_of(std::string_view(pending_).substr(at, CheckedFile::page_size)));
  }
  file_.write(pending_);
  pending_.clear();
}

void CheckedFileWriter::end_section() {
  section_bounds_.insert(section_bounds_.end(), {section_start_, size_});
  append(std::string(-size_ % 8, '\0'));
  section_start_ = size_;
}

void CheckedFileWriter::add_section(std::string_view bytes) {
  append(bytes);
  end_section();
}

uint64_t CheckedFileWriter::commit() {
  flush_pages();
  checksums_.resize(checksum_count(size_));
  Footer footer{.body_size = size_,
                .bounds_hash = hash64(bytes_of(section_bounds_)),
                .section_count = static_cast<uint32_t>(section_bounds_.size() / 2)};
  footer.identity = hash64(bytes_of(checksums_), footer.bounds_hash);
  footer.footer_hash = footer.hash();
  pending_.append(bytes_of(checksums_))
      .append(bytes_of(section_bounds_))
      .append(bytes_of(std::span(&footer, 1)));
  file_.write(pending_);
  file_.commit();
  return footer.identity;
}

CheckedFile::CheckedFile(fs::path path) : path_(std::move(path)), mapping_(path_) {
  const std::string_view bytes = mapping_.bytes();
  Footer footer;
  if (bytes.size() < sizeof footer) throw_damaged("it is cut short");
  std::memcpy(&footer, bytes.data() + bytes.size() - sizeof footer, sizeof footer);
  if (footer.magic != descry_magic) throw_damaged("it is cut short");
  if (footer.footer_hash != footer.hash()) throw_damaged("its footer has the wrong checksum");
  if (footer.version != format_version) {
    throw Error(ErrorKind::unavailable,
                fmt::format("{} has index format {}, and this descry reads format {}; use a newer descry",
                            path_.native(), footer.version, format_version));
  }

  body_size_ = footer.body_size;
  identity_ = footer.identity;
  const uint64_t checksums = checksum_count(body_size_);
  const uint64_t bounds = uint64_t{footer.section_count} * 2;
  if (body_size_ > bytes.size() || body_size_ % 8 != 0 ||
      body_size_ + checksums * 4 + bounds * 8 + sizeof footer != bytes.size()) {
    throw_damaged("it has the wrong size");
  }
  checksums_ = {reinterpret_cast<const uint32_t*>(bytes.data() + body_size_), checksums};
  section_bounds_ = {reinterpret_cast<const uint64_t*>(checksums_.data() + checksums), bounds};
  if (hash64(bytes_of(section_bounds_)) != footer.bounds_hash) {
    throw_damaged("its list of sections has the wrong checksum");
  }
  verified_pages_ = std::vector<std::atomic<uint64_t>>(checksums / 64 + 1);
}

Section CheckedFile::section(size_t number) const {
  if (number >= section_bounds_.size() / 2) throw_damaged("a section is missing");
  const uint64_t start = section_bounds_[number * 2];
  const uint64_t end = section_bounds_[number * 2 + 1];
  if (start > end || end > body_size_ || start % 8 != 0) throw_damaged("a section lies outside it");
  return {*this, start, end - start};
}

void CheckedFile::verify_page(uint64_t page) const {
  if (checksum_of(mapping_.bytes().substr(0, body_size_).substr(page * page_size, page_size)) !=
      checksums_[page]) {
    throw_damaged(fmt::format("the page at byte {} has the wrong checksum", page * page_size));
  }
  verified_pages_[page / 64].fetch_or(uint64_t{1} << (page % 64), std::memory_order_relaxed);
}

void CheckedFile::verify_all() const {
  constexpr uint64_t most_resident_pages = 8192;
  for (uint64_t page = 0; page * page_size < body_size_; ++page) {
    verify_page(page);
    if ((page + 1) % most_resident_pages == 0) release_pages();
  }
  if (hash64(bytes_of(checksums_), hash64(bytes_of(section_bounds_))) != identity_) {
    throw_damaged("its list of checksums is wrong");
  }
}

void CheckedFile::throw_damaged(std::string_view problem) const {
  // The mark tells the next update to rebuild this file, without its having to read every byte of the index.
  std::error_code read_only;
  fs::create_symlink(path_.filename(), damage_mark(path_), read_only);
  throw Error(ErrorKind::damaged_index,
              fmt::format("{} is damaged: {}; run `descry index` to rebuild it", path_.native(), problem));
}

void Section::prefetch(uint64_t offset, uint64_t size) const {
  constexpr uint64_t cache_line = 64;
  for (uint64_t at = offset; at < std::min(size_, offset + size); at += cache_line) {
    __builtin_prefetch(file_->mapping_.bytes().data() + start_ + at);
  }
}

fs::path damage_mark(const fs::path& file) { return file.native() + ".damaged"; }

}  // namespace descry::store
