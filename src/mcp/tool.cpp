#include "mcp/tool.h"

#include <algorithm>

namespace descry::mcp {

Range ToolCall::line_range(size_t line_count) const {
  const uint32_t first = std::max(1U, arguments.number("start_line", 1));
  const uint32_t last = arguments.number("end_line", INT32_MAX);
  if (last < first) throw Error(ErrorKind::invalid_input, "end_line must be at least start_line");
  return {std::min<uint32_t>(first - 1, line_count), std::min<uint32_t>(last, line_count)};
}

}  // namespace descry::mcp
