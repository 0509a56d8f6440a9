// Finds a fixed string, exactly or under Unicode's simple case folding.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/literal_finder.h"
#include "base/text.h"

namespace descry::query {

struct Haystack {
  std::string_view text;
  bool is_ascii = false;  // False if unknown.
};

class Literal {
 public:
  Literal(std::string_view text, bool ignore_case);

  // Folded if case is ignored.
  const std::string& text() const { return text_; }
  std::optional<Range> find(Haystack haystack, size_t from = 0) const;
  // Where it ends if it starts at `position`; where it starts if it ends there.
  std::optional<uint32_t> match_forward(std::string_view text, uint32_t position) const;
  std::optional<uint32_t> match_backward(std::string_view text, uint32_t position) const;

 private:
  std::string text_;
  bool ignore_case_;
  // Some letter has another case outside ASCII, as k has in the Kelvin sign.
  bool has_wide_variants_ = false;
  LiteralFinder finder_;
};

}  // namespace descry::query
