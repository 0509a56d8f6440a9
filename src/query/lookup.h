// The index lookups that narrow a term to candidate blocks. They may admit extra blocks, but lose none.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "query/needs.h"
#include "query/word_pattern.h"
#include "store/key_lists.h"

namespace descry::query {

// Every part must hold.
struct Lookup {
  std::vector<store::Key> seams;
  std::vector<std::shared_ptr<const WordPattern>> words;
  std::vector<std::vector<Lookup>> choices;

  bool is_empty() const { return seams.empty() && words.empty() && choices.empty(); }
  // Whether it is so selective that waking a second thread would take longer than it does.
  bool is_quick() const;
};

struct TextReading {
  bool ignore_case = false;
  bool whole_words = false;       // Its first and last words are not parts of longer ones.
  bool skips_separators = false;  // The file may have separators that the text lacks.
};

Lookup lookup_for_text(std::string_view text, TextReading reading);
Lookup lookup_for_needs(const Needs& needs, bool ignore_case);
// The keys of the block boundaries that could lie inside a match of the text with any spacing.
std::vector<store::Key> crossings_of(std::string_view text, TextReading reading);

std::string describe(const Lookup& lookup, size_t indent);

}  // namespace descry::query
