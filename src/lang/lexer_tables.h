// A language's description, rearranged for the lexer's inner loops.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lang/description.h"

namespace descry::lang {

class KeywordSet {
 public:
  explicit KeywordSet(const Description& description);

  // `word` is not empty.
  bool contains(std::string_view word) const {
    return word.size() <= longest && (sizes_[static_cast<uint8_t>(word[0])] >> word.size() & 1) != 0 &&
           look_up(word);
  }

 private:
  static constexpr size_t longest = 63;
  bool look_up(std::string_view word) const;
  size_t first_slot(std::string_view word) const;

  std::array<uint64_t, 256> sizes_{};    // By first byte, a bit for each size: most names stop here.
  std::vector<std::string_view> slots_;  // Open addressing; mostly empty.
  bool ignores_case_;
};

enum class ByteRole : uint8_t { spacing, name_start, digit, punctuation, non_ascii };

struct LexerTables {
  static constexpr size_t most_rules = 64;

  explicit LexerTables(const Description& description);

  std::array<uint64_t, 256> rules_opened_by{};  // A bit for each rule.
  std::string opening_bytes;
  std::array<ByteRole, 256> roles{};
  std::array<bool, 256> continues_name{};
  KeywordSet keywords;
  uint64_t fingerprint;
};

}  // namespace descry::lang
