#include <fmt/core.h>

#include "base/text.h"
#include "base/time_format.h"
#include "cli/history_options.h"
#include "history/history.h"
#include "vcs/dates.h"

namespace descry::cli {
namespace {

using terminal::Output;
using terminal::Style;

void print_json(Output& output, const terminal::Viewpoint& viewpoint, const vcs::Commit& origin,
                size_t number, std::string_view text) {
  output.raw(fmt::format(R"({{"line": {}, )", number));
  if (origin.id.empty()) {
    output.raw(R"("revision": null, )");
  } else {
    print_field(output, "revision", origin.id);
    print_field(output, "path", viewpoint.show(origin.changes.front().path));
    print_field(output, "date", format_time(origin.time, "%FT%TZ"));
    print_field(output, "author", origin.author());
    print_field(output, "summary", origin.summary());
  }
  output.raw(R"("text": )");
  output.json_string(text);
  output.raw("}\n");
}

void print_line(Output& output, const vcs::Commit& origin, size_t number, std::string_view text) {
  output.text(origin.id.empty() ? fmt::format("{:36}", "not committed")
                                : fmt::format("{:8} {} {:16.16}", vcs::abbreviate(origin.id),
                                              format_time(origin.time, "%F"), origin.author_name),
              Style::label);
  output.text(fmt::format(" {:5} ", number), Style::line_number);
  output.text(text);
  output.raw('\n');
}

int run_blame(terminal::CommandLine& line) {
  HistoryOptions options;
  options.describe(line);
  const std::string file = line.parse(1, 1).front();
  options.run(
      line, file,
      [&](const service::Session& session, const auto& viewpoint, const std::string& path, Output& output) {
        const history::Annotation annotation = history::History().annotate(session, path, options.revision);
        const std::vector<std::string_view> lines = split_lines(annotation.version.text);
        for (size_t i = 0; i < lines.size(); ++i) {
          const vcs::Commit& origin = annotation.blame.origins[annotation.blame.lines.at(i).origin];
          options.json ? print_json(output, viewpoint, origin, i + 1, lines[i])
                       : print_line(output, origin, i + 1, lines[i]);
          output.pause();
        }
      });
  return 0;
}

}  // namespace

terminal::Command blame_command() {
  return {"blame", "FILE", "Show the commit that last changed each line", run_blame};
}

}  // namespace descry::cli
