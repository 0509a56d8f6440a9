#include "indexer/entry.h"

#include <fmt/core.h>

#include "store/segment.h"

namespace descry::indexer {

void Entry::expect_file(uint64_t size) {
  record.size = size;
  needs_reading = true;
  if (size > store::max_file_size) {
    skip(store::DocumentKind::skipped_file,
         fmt::format("larger than the limit of {} MiB", store::max_file_size >> 20));
  }
}

}  // namespace descry::indexer
