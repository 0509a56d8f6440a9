// An approximate parse of an RE2 pattern, since RE2 keeps its own to itself. The tree matches at least
// what the pattern does; that is enough to derive index lookups, and RE2 alone decides matches.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace descry::query {

struct RegexNode {
  enum class Kind : uint8_t { characters, line_edge, sequence, alternatives, repetition };
  static constexpr uint32_t unbounded = ~uint32_t{0};

  Kind kind = Kind::sequence;  // An empty sequence stands for any other zero-width assertion.
  std::bitset<128> ascii;      // The characters, of which one is matched...
  std::string non_ascii;       // ...or this one...
  bool has_others = false;     // ...or some that are not listed, in ASCII or not.
  uint32_t least = 0;
  uint32_t most = 0;
  std::vector<RegexNode> children;
};

struct RegexTree {
  RegexNode root;
  bool may_ignore_case = false;  // A flag somewhere in the pattern says so.
  bool has_line_end = false;     // It asks for a "\n".
  bool has_text_edge = false;    // It has \A, \z or (?-m), which mean a line's edges to users.
};

// RE2 must have accepted the pattern.
RegexTree parse_regex(std::string_view pattern);

// In characters. No match is shorter.
uint64_t shortest_match(const RegexNode& node);

// The node's parts in order, with nested sequences opened.
std::vector<const RegexNode*> parts_of(const RegexNode& node);

}  // namespace descry::query
