// The rarest few character classes that stand side by side in every match of a regex, such as digit, dot,
// digit. Vector instructions find them several times faster than RE2 reads, so it need only see those lines.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/vector_kernels.h"
#include "query/literal.h"
#include "query/regex_tree.h"

namespace descry::query {

class ClassRun {
 public:
  // Nothing if most lines would have it. The regex must match within one line.
  static std::optional<ClassRun> of(const RegexTree& regex, bool ignore_case);

  bool can_search(Haystack haystack) const { return haystack.is_ascii || !needs_ascii_; }
  // A place in the first line that may match, from the one that starts at `from`. Nothing if none may.
  std::optional<uint32_t> find(std::string_view text, uint32_t from) const;

 private:
  std::vector<AsciiSet> sets_;
  bool needs_ascii_ = false;  // One of the classes has other characters too.
  // The first or last set is the line end that `^` or `$` stands beside.
  bool starts_line_ = false;
  bool ends_line_ = false;
};

}  // namespace descry::query
