// Small string helpers that the standard library lacks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace descry {

// Half-open, in bytes.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t size() const { return end - begin; }
  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
  auto operator<=>(const Range&) const = default;
};

// Keeps empty pieces, but gives none for empty text.
std::vector<std::string_view> split(std::string_view text, char separator);
// Without their line ends.
std::vector<std::string_view> split_lines(std::string_view text);
std::string_view trim(std::string_view text);

// Of a path with slashes: "c.h" and "a/b" for "a/b/c.h".
std::string_view file_name_of(std::string_view path);
std::string_view directory_of(std::string_view path);

// The whole text as a decimal integer.
std::optional<int64_t> parse_integer(std::string_view text);

// Insertions, deletions, substitutions and swaps of neighbours, in characters; `limit + 1` if more.
size_t edit_distance(std::string_view from, std::string_view to, size_t limit);

// The choice that `typed` most likely meant, or nothing if none is near.
std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> choices);

}  // namespace descry
