// Matches a few typed characters, in order, against a name or a path.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace descry::suggest {

// Thread-safe. Spacing is ignored, and so is ASCII case. Other scripts must match in one piece.
class FuzzyPattern {
 public:
  static constexpr size_t max_size = 128;

  explicit FuzzyPattern(std::string_view typed);

  // Too short or too long to match anything.
  bool is_void() const { return typed_.empty() || typed_.size() > max_size; }
  // Higher for runs of characters, for starts of words, and for the part after the last slash.
  std::optional<int> score(std::string_view text) const;
  // For text that has a score.
  std::vector<Range> matches(std::string_view text) const;

 private:
  using Positions = std::array<uint16_t, max_size>;

  std::optional<int> align(std::string_view text, Positions& best) const;
  bool find_latest(std::string_view text, Positions& latest) const;
  void align_from(std::string_view text, size_t from, const Positions& latest, Positions& positions) const;
  size_t find_whole(std::string_view text, size_t last_start) const;
  int score_of(std::string_view text, size_t name_start, const Positions& positions) const;

  std::string typed_;
  std::string lowered_;
  bool is_ascii_;
};

}  // namespace descry::suggest
