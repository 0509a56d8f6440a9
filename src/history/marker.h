// Finds where a commit's text holds the words and phrases of a query's `hist` terms, so as to show them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "syntax/query.h"

namespace descry::history {

class Marker {
 public:
  explicit Marker(const syntax::Query& query);

  bool has_terms() const { return !terms_.empty(); }
  // Ascending and disjoint. Wildcards and regexes mark nothing.
  std::vector<Range> marks_in(std::string_view text) const;

 private:
  std::vector<std::string> terms_;
};

}  // namespace descry::history
