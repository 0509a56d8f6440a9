// How a file's lines ended. The index keeps "\n" alone, while ripgrep prints a line as it stands.
#pragma once

#include <vector>

#include "query/results.h"
#include "service/files.h"

namespace descry::terminal {

class LineEnds {
 public:
  explicit LineEnds(const service::File& file);

  // "\n", "\r\n", or nothing for a last line without an end.
  std::string_view of(const query::Line& line) const;
  // Of the line's start, counting carriage returns.
  uint64_t offset_of(const query::Line& line) const;

 private:
  uint32_t returns_before(uint32_t line_number) const;

  uint32_t text_size_;
  bool all_have_returns_;
  std::vector<uint32_t> lines_with_returns_;  // In a file that mixes them.
};

}  // namespace descry::terminal
