#include "base/text.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <numeric>

#include "base/unicode.h"

namespace descry {
namespace {

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    characters += character.code;
    at += character.size;
  }
  return characters;
}

template <class String>
size_t bounded_distance(const String& from, const String& to, size_t limit) {
  if (std::max(from.size(), to.size()) - std::min(from.size(), to.size()) > limit) return limit + 1;
  const size_t width = to.size() + 1;
  std::vector<size_t> rows(3 * width);
  size_t* older = rows.data();
  size_t* above = older + width;
  size_t* row = above + width;
  std::iota(above, above + width, size_t{0});
  for (size_t i = 1; i <= from.size(); ++i) {
    size_t least = row[0] = i;
    for (size_t j = 1; j < width; ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
      least = std::min(least, row[j]);
    }
    if (least > limit) return limit + 1;
    std::swap(older, above);
    std::swap(above, row);
  }
  return std::min(above[width - 1], limit + 1);
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t from = 0; !text.empty() && from <= text.size();) {
    const size_t end = std::min(text.find(separator, from), text.size());
    pieces.push_back(text.substr(from, end - from));
    from = end + 1;
  }
  return pieces;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (text.ends_with('\n')) lines.pop_back();
  return lines;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_spacing(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_spacing(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view file_name_of(std::string_view path) {
  // rfind() goes byte by byte.
  const auto* slash =
      path.empty() ? nullptr : static_cast<const char*>(memrchr(path.data(), '/', path.size()));
  return slash == nullptr ? path : path.substr(slash + 1 - path.data());
}

std::string_view directory_of(std::string_view path) {
  const size_t name_size = file_name_of(path).size();
  return path.substr(0, name_size == path.size() ? 0 : path.size() - name_size - 1);
}

std::optional<int64_t> parse_integer(std::string_view text) {
  int64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

size_t edit_distance(std::string_view from, std::string_view to, size_t limit) {
  if (is_ascii(from) && is_ascii(to)) return bounded_distance(from, to, limit);
  return bounded_distance(characters_of(from), characters_of(to), limit);
}

std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> choices) {
  std::optional<std::string_view> best;
  size_t best_distance = std::max<size_t>(2, typed.size() / 2) + 1;
  for (const std::string_view choice : choices) {
    const size_t distance = edit_distance(typed, choice, best_distance);
    if (distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace descry
