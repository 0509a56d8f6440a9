// The differences between two texts, at a bounded cost.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace descry::history {

// Some lines, or bytes, of the old text give way to some of the new. Counted from 0; one side may be empty.
struct Edit {
  Range before;
  Range after;
  bool operator==(const Edit&) const = default;
};

// It points into the two texts.
struct Diff {
  std::vector<std::string_view> before;  // Lines, each with its "\n" if it has one.
  std::vector<std::string_view> after;
  std::vector<Edit> edits;  // Ascending, with at least one common line between any two.
  // The texts differ too much to find their common lines in time, so one edit covers the whole middle.
  bool is_coarse = false;

  uint64_t lines_added() const;
  uint64_t lines_removed() const;
};

Diff compare(std::string_view before, std::string_view after);

// The bytes that differ between two versions of a line, in whole words. None if they have little in common.
std::vector<Edit> compare_words(std::string_view before, std::string_view after);

// Edits that lie close together, and the lines that they span with their context.
struct Hunk {
  Edit lines;
  std::span<const Edit> edits;
};

std::vector<Hunk> hunks(const Diff& diff, uint32_t context);

// As `diff -u` writes it, for `patch -p1` and `git apply`. An empty path is a file that does not exist.
std::string unified_patch(const Diff& diff, std::string_view old_path, std::string_view new_path,
                          uint32_t context = 3);
// As plain `diff` writes it.
std::string classic_patch(const Diff& diff);

}  // namespace descry::history
