// ripgrep's patterns and matching flags, as a query.
#pragma once

#include <string>
#include <vector>

#include "syntax/query.h"

namespace descry::terminal {

struct GrepPattern {
  enum class Case : uint8_t { exact, ignored, smart };

  std::vector<std::string> alternatives;
  bool is_fixed = false;
  bool whole_word = false;
  Case letter_case = Case::exact;

  syntax::Query to_query() const;
};

}  // namespace descry::terminal
