// Finds a fixed string by scanning for its two rarest bytes with vector instructions.
#pragma once

#include <string>
#include <string_view>

#include "base/vector_kernels.h"

namespace descry {

enum class AsciiCase { exact, ignored };

// Higher is rarer in source code.
size_t rarity(char byte);

class LiteralFinder {
 public:
  explicit LiteralFinder(std::string_view needle, AsciiCase letter_case = AsciiCase::exact);

  // The first occurrence that starts at or after `from`, or npos.
  size_t find(std::string_view text, size_t from = 0) const;
  size_t size() const { return needle_.size(); }

 private:
  std::string needle_;  // Lower-cased if case is ignored.
  AsciiCase case_;
  ProbeByte rarest_;
  ProbeByte second_rarest_;
  const VectorKernels* kernels_ = &vector_kernels();
};

}  // namespace descry
