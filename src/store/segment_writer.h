// Builds one segment. Text streams to disk as it comes; only the search structures wait in memory.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "lang/lexer.h"
#include "store/segment.h"

namespace descry::store {

// A text cut into blocks and lexed. Reusable from one text to the next.
struct LexedText {
  void assign(const lang::Language& text_language, std::string_view whole_text);

  const lang::Language* language = nullptr;
  std::string_view text;
  std::vector<lang::Token> regions;
  std::vector<uint32_t> block_ends;
  std::vector<lang::LexerState> block_states;
};

struct NewBlob {
  Hash128 key;
  std::string_view bytes;
  TextFormat format;
  const LexedText& lexed;
  std::span<const lang::Definition> definitions;  // In order of place.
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
