// Compressed streams and archives in memory, through libarchive. Nothing is extracted to disk.
#pragma once

#include <clocale>
#include <memory>
#include <string>
#include <string_view>

#include "content/listing.h"

struct archive;
struct archive_entry;

namespace descry::content {

enum class Packing { zip, tar, gzip, bzip2, xz, zstd };

// Removes one layer of packing; a compressed tar archive counts as one. Damage throws `invalid_input`.
// Make, use and destroy it on one thread.
class ArchiveReader {
 public:
  ArchiveReader(std::string_view bytes, Packing packing);

  // Whether it holds named entries, rather than one stream.
  bool has_entries() const;
  void list_entries(Listing& listing);
  // Appends the stream to `contents`, which keeps what came before any failure.
  void unpack(Budget& budget, std::string& contents);

 private:
  // libarchive converts names to the thread's locale, and drops those that do not fit it.
  class Utf8Locale {
   public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

   private:
    locale_t ours_;
    locale_t previous_;
  };

  void advance();
  [[noreturn]] void fail() const;

  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  archive_entry* entry_ = nullptr;  // Null at the end.
};

}  // namespace descry::content
