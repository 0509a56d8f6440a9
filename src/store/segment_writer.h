// Builds one segment. Text streams to disk as it comes; only the search structures wait in memory.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "store/lexed_text.h"
#include "store/segment.h"

namespace descry::store {

// Puts definitions in order of place, and drops those with a place outside the text or an overlong name.
void keep_storable(std::vector<lang::Definition>& definitions, std::string_view text);

struct NewBlob {
  Hash128 key;
  std::string_view bytes;
  TextFormat format;
  const LexedText& lexed;
  std::span<const lang::Definition> definitions;  // As keep_storable() leaves them.
  std::function<void()> when_done_with_bytes;     // If set. The text is still needed then.
};

// Not thread-safe: each worker has its own.
class SegmentWriter {
 public:
  explicit SegmentWriter(const fs::path& path);
  ~SegmentWriter();

  BlobId add(const NewBlob& blob);
  // Whether to finish it: at `memory_budget`, counting what finish() will need, or at the format's size
  // limit.
  bool is_full(size_t memory_budget) const;
  // Makes the file appear.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace descry::store
