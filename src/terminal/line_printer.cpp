#include "terminal/line_printer.h"

#include <fmt/core.h>

namespace descry::terminal {

void LinePrinter::begin_file(std::string_view path) {
  path_ = path;
  next_line_ = 0;
  if (layout_.heading && has_printed_) output_.raw('\n');
  if (layout_.heading && layout_.path) print_file(path);
  if (!layout_.heading && layout_.separates_groups && has_printed_) output_.raw("--\n");
  has_printed_ = true;
}

void LinePrinter::print_file(std::string_view path, std::optional<uint64_t> count) {
  if (layout_.path || !count) output_.text(path, Style::path);
  if (layout_.path && count) output_.raw(':');
  if (count) output_.number(*count);
  output_.raw('\n');
}

void LinePrinter::print(const query::Line& line, bool has_carriage_return) {
  if (layout_.separates_groups && next_line_ != 0 && line.number != next_line_) output_.raw("--\n");
  next_line_ = line.number + 1;
  const std::string_view line_end = has_carriage_return ? "\r\n" : "\n";
  if (line.matches.empty() || !(layout_.only_matching || layout_.line_for_each_match)) {
    print_prefix(line, line.matches.empty() ? nullptr : line.matches.data());
    print_text(line, line.matches);
    output_.raw(line_end);
    return;
  }
  for (const Range& match : line.matches) {
    print_prefix(line, &match);
    if (layout_.only_matching) {
      output_.text(match.of(line.text), Style::match);
      output_.raw('\n');
    } else {
      print_text(line, {&match, 1});
      output_.raw(line_end);
    }
  }
}

void LinePrinter::print_prefix(const query::Line& line, const Range* match) {
  const char separator = match != nullptr ? ':' : '-';
  if (layout_.path && !layout_.heading) {
    output_.text(path_, Style::path);
    output_.raw(separator);
  }
  if (layout_.line_number) {
    output_.number(line.number, Style::line_number);
    output_.raw(separator);
  }
  if (layout_.column && match != nullptr) {
    output_.number(line.cut_before + match->begin + 1, Style::plain);
    output_.raw(separator);
  }
}

void LinePrinter::print_text(const query::Line& line, std::span<const Range> highlights) {
  const std::string_view text = line.text;
  if (line.cut_before > 0) output_.text(fmt::format("[{} bytes] …", line.cut_before), Style::label);
  size_t printed = 0;
  for (const Range match : highlights) {
    if (match.size() == 0) continue;
    output_.text(text.substr(printed, match.begin - printed));
    output_.text(match.of(text), Style::match);
    printed = match.end;
  }
  output_.text(text.substr(printed));
  if (line.cut_after > 0) output_.text(fmt::format("… [{} bytes]", line.cut_after), Style::label);
  if (layout_.labels) print_labels(line);
}

void LinePrinter::print_labels(const query::Line& line) {
  std::string labels;
  if (!line.scope.empty()) labels += fmt::format("  in {}()", line.scope);
  if (line.kind) labels += fmt::format("  {}", lang::name_of(*line.kind));
  if (line.kind && !line.container.empty()) labels += fmt::format(" in {}", line.container);
  if (!labels.empty()) output_.text(labels, Style::label);
}

}  // namespace descry::terminal
