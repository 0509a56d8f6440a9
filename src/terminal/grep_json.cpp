#include "terminal/grep_json.h"

#include <fmt/core.h>

#include <utility>

namespace descry::terminal {

void GrepJson::print(std::string_view path, const service::File& file, const query::FileHit& hit) {
  const uint64_t written_before = output_.bytes_written();
  const LineEnds line_ends(file);
  Statistics statistics{.files = 1, .bytes_searched = file.document().size};
  begin_message("begin", path);
  output_.raw("}}\n");
  for (const query::Line& line : hit.lines) {
    print_line(path, line, line_ends);
    statistics.matched_lines += line.matches.empty() ? 0 : 1;
    statistics.matches += line.matches.size();
  }
  statistics.bytes_printed = output_.bytes_written() - written_before;
  begin_message("end", path);
  output_.raw(R"(,"binary_offset":null,"stats":)");
  print_statistics(statistics, std::exchange(last_end_, Clock::now()));
  output_.raw("}}\n");

  total_.files += 1;
  total_.bytes_searched += statistics.bytes_searched;
  total_.bytes_printed += statistics.bytes_printed;
  total_.matched_lines += statistics.matched_lines;
  total_.matches += statistics.matches;
}

void GrepJson::finish() {
  output_.raw(R"({"data":{"elapsed_total":)");
  print_time_since(start_);
  output_.raw(R"(,"stats":)");
  print_statistics(total_, start_);
  output_.raw("},\"type\":\"summary\"}\n");
}

void GrepJson::begin_message(std::string_view type, std::string_view path) {
  output_.raw(R"({"type":")");
  output_.raw(type);
  output_.raw(R"(","data":{"path":{"text":)");
  output_.json_string(path);
  output_.raw('}');
}

void GrepJson::print_line(std::string_view path, const query::Line& line, const LineEnds& line_ends) {
  begin_message(line.matches.empty() ? "context" : "match", path);
  output_.raw(R"(,"lines":{"text":)");
  output_.json_string(std::string(line.text).append(line_ends.of(line)));
  output_.raw(fmt::format(R"(}},"line_number":{},"absolute_offset":{},"submatches":[)", line.number,
                          line_ends.offset_of(line)));
  for (const Range& match : line.matches) {
    output_.raw(&match == line.matches.data() ? R"({"match":{"text":)" : R"(,{"match":{"text":)");
    output_.json_string(match.of(line.text));
    output_.raw(fmt::format(R"(}},"start":{},"end":{}}})", match.begin, match.end));
  }
  output_.raw("]}}\n");
}

void GrepJson::print_statistics(const Statistics& statistics, Clock::time_point start) {
  output_.raw(R"({"elapsed":)");
  print_time_since(start);
  output_.raw(
      fmt::format(R"(,"searches":{0},"searches_with_match":{0},"bytes_searched":{1},"bytes_printed":{2},)"
                  R"("matched_lines":{3},"matches":{4}}})",
                  statistics.files, statistics.bytes_searched, statistics.bytes_printed,
                  statistics.matched_lines, statistics.matches));
}

void GrepJson::print_time_since(Clock::time_point start) {
  constexpr int64_t per_second = 1'000'000'000;
  const int64_t nanoseconds = std::chrono::nanoseconds(Clock::now() - start).count();
  output_.raw(fmt::format(R"({{"secs":{0},"nanos":{1},"human":"{0}.{2:06}s"}})", nanoseconds / per_second,
                          nanoseconds % per_second, nanoseconds % per_second / 1000));
}

}  // namespace descry::terminal
