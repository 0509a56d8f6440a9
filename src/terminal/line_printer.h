// Matching lines as text, in ripgrep's formats.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "query/results.h"
#include "terminal/output.h"

namespace descry::terminal {

struct LineLayout {
  bool path = true;
  bool heading = false;  // The path once above its lines, not before each.
  bool line_number = true;
  bool column = false;
  bool only_matching = false;
  bool line_for_each_match = false;
  bool separates_groups = false;  // "--" between lines that are not neighbours.
  bool labels = false;
};

class LinePrinter {
 public:
  LinePrinter(Output& output, LineLayout layout) : output_(output), layout_(layout) {}

  // `path` must last until the next file.
  void begin_file(std::string_view path);
  void print(const query::Line& line, bool has_carriage_return = false);
  // A file without lines: its path alone, or with a count.
  void print_file(std::string_view path, std::optional<uint64_t> count = {});

 private:
  void print_prefix(const query::Line& line, const Range* match);
  void print_text(const query::Line& line, std::span<const Range> highlights);
  void print_labels(const query::Line& line);

  Output& output_;
  LineLayout layout_;
  std::string_view path_;
  bool has_printed_ = false;
  uint32_t next_line_ = 0;  // 0 at the start of a file.
};

}  // namespace descry::terminal
