// What any text must hold for a pattern to match in it, as an AND/OR tree of fragments.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/bitset.h"
#include "query/regex_tree.h"
#include "store/key_lists.h"

namespace descry::query {

// In a fragment: some spacing, or the edge of a line.
constexpr char any_spacing = '\x01';

struct Needs {
  enum class Kind : uint8_t {
    all_of,  // With no children, nothing is needed.
    any_of,
    fragment,
    word_regex,  // Some word holds a match of the regex in `text`, whose own needs are the one child.
  };

  Kind kind = Kind::all_of;
  std::string text;
  std::vector<Needs> children;

  static Needs fragment(std::string text) { return {.kind = Kind::fragment, .text = std::move(text)}; }
  bool is_nothing() const { return kind == Kind::all_of && children.empty(); }
};

Needs needs_of(const RegexNode& regex);

constexpr size_t most_telltales = 12;

// A few strings, one of which every match holds; none if there are no such strings worth scanning for.
std::vector<std::string> telltale_strings(const Needs& needs);

// The items whose text, by its trigrams, may meet the needs.
Bitset items_meeting(const Needs& needs, const store::KeyLists& trigrams);

}  // namespace descry::query
