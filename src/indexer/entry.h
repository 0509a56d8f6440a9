// A file that an update has found, on its way to becoming a document.
#pragma once

#include <cstdint>
#include <string>

#include "store/catalog_writer.h"

namespace descry::indexer {

// Until the update numbers its revision sets, `record.revision_set` is local to the project.
struct Entry : store::NewDocument {
  std::string object;  // The Git object to read; empty for a file on disk.
  uint64_t inode = 0;
  bool needs_reading = false;

  void skip(store::DocumentKind kind, std::string reason) {
    record.kind = kind;
    record.address = {};
    note = std::move(reason);
    needs_reading = false;
  }
  // A regular file of this size: to be read, unless it is too large.
  void expect_file(uint64_t size);
};

}  // namespace descry::indexer
