#include "terminal/line_ends.h"

#include <algorithm>

namespace descry::terminal {

LineEnds::LineEnds(const service::File& file)
    : text_size_(file.blob()->text_size), all_have_returns_(file.blob()->line_end == LineEnd::crlf) {
  if (file.blob()->reversible != 0) return;
  const std::string bytes = file.bytes();
  uint32_t line_number = 0;
  for (const std::string_view line : split_lines(bytes)) {
    ++line_number;
    if (line.ends_with('\r')) lines_with_returns_.push_back(line_number);
  }
  // In UTF-16 none is found this way.
  if (!lines_with_returns_.empty()) all_have_returns_ = false;
}

uint32_t LineEnds::returns_before(uint32_t line_number) const {
  if (all_have_returns_) return line_number - 1;
  return std::lower_bound(lines_with_returns_.begin(), lines_with_returns_.end(), line_number) -
         lines_with_returns_.begin();
}

std::string_view LineEnds::of(const query::Line& line) const {
  if (line.offset + line.text.size() >= text_size_) return "";
  return returns_before(line.number + 1) > returns_before(line.number) ? "\r\n" : "\n";
}

uint64_t LineEnds::offset_of(const query::Line& line) const {
  return uint64_t{line.offset} + returns_before(line.number);
}

}  // namespace descry::terminal
