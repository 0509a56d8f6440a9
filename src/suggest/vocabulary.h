// Picks the best words from the segments' dictionaries.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "suggest/scope.h"

namespace descry::suggest {

enum class Usage : uint8_t {
  anywhere,
  in_code,
  defined,
  symbol,  // Defined, and not as a local.
};

Usage usage_in(syntax::Field field);
bool is_symbol(lang::Kind kind);

struct WordSearch {
  Usage usage = Usage::anywhere;
  std::string prefix;    // Folded. The words that start with it are looked at,
  std::string fragment;  // and, if this has three bytes or more, those that hold it.
  // Higher is better; nothing rejects the word. Called from several threads.
  std::function<std::optional<int>(std::string_view)> merit;
};

struct Word {
  int merit = 0;
  uint64_t files = 0;  // At least this many; never 0.
  std::string text;

  // Best first.
  bool operator<(const Word& other) const {
    return std::tie(other.merit, other.files, text) < std::tie(merit, files, other.text);
  }
};

std::vector<Word> best_words(const Scope& scope, const WordSearch& search, size_t limit);

// Calls `visit(segment, block)` for the blocks that use exactly this word so, in or out of scope, until it
// returns false.
void for_each_block(const Scope& scope, std::string_view word, Usage usage,
                    const std::function<bool(uint32_t, store::BlockId)>& visit);
FileTally files_with(const Scope& scope, std::string_view word, Usage usage);

}  // namespace descry::suggest
