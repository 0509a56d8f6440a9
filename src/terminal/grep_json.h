// ripgrep's JSON Lines messages: begin, match, context, end and summary.
#pragma once

#include <chrono>

#include "terminal/line_ends.h"
#include "terminal/output.h"

namespace descry::terminal {

class GrepJson {
 public:
  explicit GrepJson(Output& output) : output_(output) {}

  void print(std::string_view path, const service::File& file, const query::FileHit& hit);
  void finish();

 private:
  using Clock = std::chrono::steady_clock;
  // As in ripgrep, of the files that match.
  struct Statistics {
    uint64_t files = 0;
    uint64_t bytes_searched = 0;
    uint64_t bytes_printed = 0;
    uint64_t matched_lines = 0;
    uint64_t matches = 0;
  };

  void begin_message(std::string_view type, std::string_view path);
  void print_line(std::string_view path, const query::Line& line, const LineEnds& line_ends);
  void print_statistics(const Statistics& statistics, Clock::time_point start);
  void print_time_since(Clock::time_point start);

  Output& output_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_end_ = start_;
  Statistics total_;
};

}  // namespace descry::terminal
