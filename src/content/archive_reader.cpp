#include "content/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/on_demand.h"

namespace descry::content {
namespace {

DESCRY_ON_DEMAND(LIBARCHIVE, archive_entry_pathname);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_entry_size);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_error_string);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_filter_bytes);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_filter_code);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_format);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_append_filter);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_data_block);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_free);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_new);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_next_header);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_open_memory);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_support_format_empty);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_support_format_raw);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_support_format_tar);
DESCRY_ON_DEMAND(LIBARCHIVE, archive_read_support_format_zip);

int filter_of(Packing packing) {
  switch (packing) {
    case Packing::gzip: return ARCHIVE_FILTER_GZIP;
    case Packing::bzip2: return ARCHIVE_FILTER_BZIP2;
    case Packing::xz: return ARCHIVE_FILTER_XZ;
    case Packing::zstd: return ARCHIVE_FILTER_ZSTD;
    default: return ARCHIVE_FILTER_NONE;
  }
}

}  // namespace

ArchiveReader::Utf8Locale::Utf8Locale()
    : ours_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), previous_(uselocale(ours_)) {}

ArchiveReader::Utf8Locale::~Utf8Locale() {
  uselocale(previous_);
  if (ours_ != nullptr) freelocale(ours_);
}

ArchiveReader::ArchiveReader(std::string_view bytes, Packing packing)
    : archive_(archive_read_new(), archive_read_free) {
  archive* reader = archive_.get();
  if (packing == Packing::zip) {
    archive_read_support_format_zip(reader);
  } else {
    archive_read_support_format_tar(reader);
  }
  if (const int filter = filter_of(packing); filter != ARCHIVE_FILTER_NONE) {
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    // Left to choose its own filters, libarchive would peel off nested layers outside our budget.
    if (archive_read_append_filter(reader, filter) != ARCHIVE_OK) fail();
  }
  if (archive_read_open_memory(reader, bytes.data(), bytes.size()) != ARCHIVE_OK) fail();
  advance();
}

bool ArchiveReader::has_entries() const {
  const int format = archive_format(archive_.get());
  return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
}

void ArchiveReader::list_entries(Listing& listing) {
  const bool is_compressed = archive_filter_code(archive_.get(), 0) != ARCHIVE_FILTER_NONE;
  int64_t paid = 0;
  for (; entry_ != nullptr; advance()) {
    if (const char* name = archive_entry_pathname(entry_)) listing.add(name);
    if (!is_compressed) continue;
    // The next header lies beyond this entry's data, which must be unpacked to be passed over.
    listing.budget().spend(std::max<int64_t>(archive_filter_bytes(archive_.get(), 0) - paid, 0));
    listing.budget().spend(archive_entry_size(entry_));
    paid = archive_filter_bytes(archive_.get(), 0) + archive_entry_size(entry_);
  }
}

void ArchiveReader::unpack(Budget& budget, std::string& contents) {
  if (entry_ == nullptr) return;
  const void* block = nullptr;
  size_t size = 0;
  la_int64_t offset = 0;
  int status = ARCHIVE_OK;
  while ((status = archive_read_data_block(archive_.get(), &block, &size, &offset)) == ARCHIVE_OK) {
    budget.spend(size);
    Budget::check_held(contents.size() + size);
    contents.append(static_cast<const char*>(block), size);
  }
  if (status != ARCHIVE_EOF) fail();
}

void ArchiveReader::advance() {
  const int status = archive_read_next_header(archive_.get(), &entry_);
  if (status == ARCHIVE_EOF) {
    entry_ = nullptr;
  } else if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
    fail();
  }
}

void ArchiveReader::fail() const {
  const char* reason = archive_error_string(archive_.get());
  throw Error(ErrorKind::invalid_input,
              fmt::format("cannot unpack it: {}", reason ? reason : "it is damaged"));
}

}  // namespace descry::content
