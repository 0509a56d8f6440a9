#include "terminal/search_printer.h"

#include <fmt/core.h>

namespace descry::terminal {

SearchPrinter::SearchPrinter(Output& output, const Viewpoint& viewpoint, const CommonOptions& options)
    : output_(output),
      viewpoint_(viewpoint),
      options_(options),
      is_for_people_(output.is_terminal() && !options.vimgrep && !options.json),
      lines_(output, {.heading = is_for_people_,
                      .column = options.vimgrep,
                      .line_for_each_match = options.vimgrep,
                      .labels = is_for_people_}) {}

query::LineOptions SearchPrinter::lines_wanted() const {
  constexpr uint32_t longest_for_people = 400;
  constexpr uint32_t longest_for_programs = 4096;
  return {.max_lines = options_.only_files ? 0 : query::LineOptions::unlimited,
          .max_line_size = is_for_people_ ? longest_for_people : longest_for_programs,
          .labels = is_for_people_ || options_.json};
}

void SearchPrinter::print(const service::Session& session, const query::FileHit& hit) {
  const service::File file(session, hit.document);
  std::string path = viewpoint_.show(file.path());
  if (options_.json) {
    if (hit.lines.empty()) print_json(path, session, file, nullptr);
    for (const query::Line& line : hit.lines) print_json(path, session, file, &line);
    return;
  }
  const uint32_t first_revision = session.view().catalog().revision_set(hit.document).revisions.front();
  if (first_revision != 0) path += "@" + file.project().revisions[first_revision].name;
  if (!hit.lines.empty()) {
    lines_.begin_file(path);
    for (const query::Line& line : hit.lines) lines_.print(line);
  } else if (options_.vimgrep && !options_.only_files) {
    lines_.begin_file(path);
    lines_.print({.number = 1, .matches = {{}}});
  } else {
    lines_.print_file(path);
  }
}

void SearchPrinter::print_json(std::string_view path, const service::Session& session,
                               const service::File& file, const query::Line* line) {
  output_.raw(R"({"path":)");
  output_.json_string(path);
  if (line == nullptr) {
    output_.raw(R"(,"line":null,"text":null,"matches":[],"scope":null,"kind":null,"container":null)");
  } else {
    print_line_fields(*line);
  }
  print_label("project", file.project().name);
  const std::vector<store::Revision>& revisions = file.project().revisions;
  if (revisions.size() > 1) {
    std::string_view separator = R"(,"revisions":[)";
    for (const uint32_t revision : session.view().catalog().revision_set(file.id()).revisions) {
      output_.raw(std::exchange(separator, ","));
      output_.json_string(revisions[revision].name);
    }
    output_.raw(']');
  }
  output_.raw("}\n");
}

void SearchPrinter::print_line_fields(const query::Line& line) {
  output_.raw(R"(,"line":)");
  output_.number(line.number);
  output_.raw(R"(,"text":)");
  output_.json_string(line.text);
  output_.raw(R"(,"matches":[)");
  for (const Range& match : line.matches) {
    output_.raw(&match == line.matches.data() ? "[" : ",[");
    output_.number(match.begin);
    output_.raw(',');
    output_.number(match.end);
    output_.raw(']');
  }
  output_.raw(']');
  print_label("scope", line.scope);
  print_label("kind", line.kind ? lang::name_of(*line.kind) : "");
  print_label("container", line.container);
  if (line.cut_before > 0 || line.cut_after > 0) {
    output_.raw(fmt::format(R"(,"cut_before":{},"cut_after":{})", line.cut_before, line.cut_after));
  }
}

void SearchPrinter::print_label(std::string_view key, std::string_view label) {
  output_.raw(",\"");
  output_.raw(key);
  output_.raw("\":");
  if (label.empty()) {
    output_.raw("null");
  } else {
    output_.json_string(label);
  }
}

}  // namespace descry::terminal
