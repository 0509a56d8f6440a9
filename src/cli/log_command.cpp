#include <fmt/core.h>

#include "base/time_format.h"
#include "cli/history_options.h"
#include "history/history.h"
#include "terminal/program.h"
#include "vcs/dates.h"

namespace descry::cli {
namespace {

using terminal::Output;
using terminal::Style;

constexpr int64_t seconds_per_day = 86'400;

void print_json(Output& output, const terminal::Viewpoint& viewpoint, const history::Entry& entry) {
  const vcs::Commit& commit = entry.commit;
  output.raw('{');
  print_field(output, "revision", commit.id);
  print_field(output, "date", format_time(commit.time, "%FT%TZ"));
  print_field(output, "author", commit.author());
  print_field(output, "message", commit.message);
  output.raw(R"("tags": [)");
  for (const std::string& tag : entry.tags) {
    if (&tag != entry.tags.data()) output.raw(", ");
    output.json_string(tag);
  }
  output.raw(R"(], "files": [)");
  for (const vcs::Change& change : commit.changes) {
    if (&change != commit.changes.data()) output.raw(", ");
    output.json_string(viewpoint.show(change.path));
  }
  output.raw("]}\n");
}

void print_line(Output& output, const history::Entry& entry) {
  const vcs::Commit& commit = entry.commit;
  output.text(vcs::abbreviate(commit.id), Style::line_number);
  output.raw(format_time(commit.time, " %F "));
  output.text(commit.author_name, Style::path);
  output.raw(": ");
  output.text(commit.summary());
  for (const std::string& tag : entry.tags) output.text(fmt::format(" [{}]", tag), Style::label);
  output.raw('\n');
}

int run_log(terminal::CommandLine& line) {
  HistoryOptions options;
  history::CommitQuery query;
  std::optional<uint32_t> limit;
  bool searches = false;
  const auto filter = [&](const char* name, const char* value_name, const char* help, const auto& keep) {
    line.option(name, value_name, help, [&searches, keep](const std::string& value) {
      keep(value);
      searches = true;
    });
  };
  options.describe(line);
  line.option("-n,--limit", "N", "Print at most N commits", limit);
  filter("--grep", "WORDS", "Only commits whose message has these words",
         [&](const auto& words) { query.message = words; });
  filter("--author", "TEXT", "Only commits whose author's name or address has this text",
         [&](const auto& text) { query.author = text; });
  filter("--since", "DATE", "Only commits from this day on, such as 2024-03-01",
         [&](const auto& day) { query.since = history::parse_date(day); });
  filter("--until", "DATE", "Only commits up to the end of this day",
         [&](const auto& day) { query.until = history::parse_date(day) + seconds_per_day; });
  const std::vector<std::string> paths = line.parse(0, 1);
  if (searches && !options.revision.empty())
    line.refuse("a search covers every indexed revision, so it takes no --revision");
  query.count = limit.value_or(UINT32_MAX);

  bool has_any = false;
  options.run(
      line, paths.empty() ? "" : paths.front(),
      [&](const service::Session& session, const auto& viewpoint, const std::string& path, Output& output) {
        query.path = path;
        const history::Log log =
            searches ? history::search_commits(session, query)
                     : history::History().log(session, path, {options.revision, 0, query.count});
        for (const history::Entry& entry : log.entries) {
          options.json ? print_json(output, viewpoint, entry) : print_line(output, entry);
          output.pause();
        }
        output.flush();
        for (const std::string& note : log.notes) line.caller().tell(note);
        if (log.has_more) line.caller().tell(fmt::format("--limit {} left out older commits", query.count));
        has_any = !log.entries.empty() || log.has_more;
      });
  return has_any ? 0 : terminal::exit_no_match;
}

}  // namespace

terminal::Command log_command() {
  return {"log", "[PATH]", "List or search the commits of a file or directory", run_log};
}

}  // namespace descry::cli
