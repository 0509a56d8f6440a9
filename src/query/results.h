// What a search returns: plain values, for any front end to render.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/bitset.h"
#include "base/text.h"
#include "lang/definition.h"
#include "lang/lexer.h"
#include "store/catalog.h"

namespace descry::query {

enum class Order { relevance, path, newest_first };

struct Ranking {
  size_t total = 0;                     // Exact.
  std::vector<store::DocumentId> page;  // Ties go by path, so paging is stable.
  Bitset documents;                     // Every matching document.
  Bitset defining;                      // Those that define a name in the query, locals aside.
};

struct LineOptions {
  static constexpr uint32_t unlimited = std::numeric_limits<uint32_t>::max();

  uint32_t max_lines = unlimited;  // Matching lines for each file. With 0, only files are reported.
  uint32_t context_before = 0;
  uint32_t context_after = 0;
  uint32_t max_line_size = unlimited;  // A longer line is cut to an excerpt round its first match.
  bool labels = false;                 // Fills in scope, kind and container.
  bool tokens = false;                 // Fills in tokens.
};

struct Line {
  uint32_t number = 0;  // From 1.
  uint32_t offset = 0;  // Of the line's start, in the file's text.
  std::string text;     // Without its line end.
  // In `text`; ascending and disjoint. Empty for a line of context. A match that spans lines has a part in
  // each.
  std::vector<Range> matches;
  uint32_t cut_before = 0;  // Bytes of the line that the excerpt leaves out.
  uint32_t cut_after = 0;

  std::string scope;  // The enclosing function, and the line where that is defined.
  uint32_t scope_line = 0;
  std::optional<lang::Kind> kind;  // Where a match is a name that this line defines or declares.
  std::string container;
  std::vector<lang::Token> tokens;  // In `text`.
};

struct FileHit {
  store::DocumentId document = 0;
  std::vector<Line> lines;  // In order. None for a hit on the path, type or history alone.
  bool has_more = false;    // Another matching line follows the last one here.
};

}  // namespace descry::query
