#include "terminal/grep.h"

#include <fmt/core.h>

#include <algorithm>

#include "terminal/common_options.h"
#include "terminal/grep_json.h"
#include "terminal/grep_pattern.h"
#include "terminal/grep_scope.h"
#include "terminal/line_printer.h"
#include "terminal/program.h"

namespace descry::terminal {
namespace {

struct GrepOptions {
  CommonOptions common;
  GrepPattern pattern;
  GrepFilters filters;
  std::optional<uint32_t> before, after, context, max_count;
  std::optional<bool> line_number, path, heading;
  bool column = false;
  bool count = false;
  bool only_matching = false;
  bool quiet = false;
  bool lists_types = false;
};

void describe_matching(CommandLine& line, GrepOptions& options) {
  using Case = GrepPattern::Case;
  GrepPattern& pattern = options.pattern;
  line.option("-e,--regexp", "PATTERN", "A pattern; may be repeated", pattern.alternatives);
  line.flag("-F,--fixed-strings", "Patterns are plain text", pattern.is_fixed);
  line.flag("-i,--ignore-case", "Ignore case", [&] { pattern.letter_case = Case::ignored; });
  line.flag("-S,--smart-case", "Ignore case unless a pattern has a capital",
            [&] { pattern.letter_case = Case::smart; });
  line.flag("-s,--case-sensitive", "Match case (the default)", [&] { pattern.letter_case = Case::exact; });
  line.flag("-w,--word-regexp", "Match whole words", pattern.whole_word);
  line.flag("-U,--multiline", "Accepted; a pattern with \\n always spans lines", [] {});
  line.option("-m,--max-count", "N", "At most N matching lines for each file", options.max_count);
  line.option("-g,--glob", "GLOB", "Only files that match, or after !, that do not", options.filters.globs);
  line.option("-t,--type", "TYPE", "Only files in this language", options.filters.types);
  line.option("-T,--type-not", "TYPE", "No files in this language", options.filters.excluded_types);
  line.flag("--type-list", "List the languages", options.lists_types);
}

void describe_output(CommandLine& line, GrepOptions& options) {
  line.flag("-n,--line-number", "Show line numbers", [&] { options.line_number = true; });
  line.flag("-N,--no-line-number", "Hide line numbers", [&] { options.line_number = false; });
  line.flag("-H,--with-filename", "Show paths", [&] { options.path = true; });
  line.flag("-I,--no-filename", "Hide paths", [&] { options.path = false; });
  line.flag("--heading", "Show each path above its lines", [&] { options.heading = true; });
  line.flag("--no-heading", "Show the path on each line", [&] { options.heading = false; });
  line.flag("--column", "Show the column of the first match", options.column);
  line.flag("-c,--count", "Count the matching lines of each file", options.count);
  line.flag("-o,--only-matching", "Print each match alone", options.only_matching);
  line.flag("-q,--quiet", "Print nothing; only set the exit status", options.quiet);
  line.option("-A,--after-context", "N", "Lines to show after each match", options.after);
  line.option("-B,--before-context", "N", "Lines to show before each match", options.before);
  line.option("-C,--context", "N", "Lines to show before and after", options.context);
  options.common.describe(line);
}

GrepOptions read_options(CommandLine& line) {
  GrepOptions options;
  describe_matching(line, options);
  describe_output(line, options);
  std::vector<std::string>& paths = options.filters.paths;
  paths = line.parse(0, CommandLine::any_number);
  if (options.pattern.alternatives.empty() && !options.lists_types) {
    if (paths.empty()) line.refuse("expected a pattern");
    options.pattern.alternatives.push_back(paths.front());
    paths.erase(paths.begin());
  }
  if (options.common.json && (options.count || options.common.only_files)) {
    line.refuse("--json cannot be used with --count or --files-with-matches");
  }
  options.before = options.before.value_or(options.context.value_or(0));
  options.after = options.after.value_or(options.context.value_or(0));
  return options;
}

LineLayout layout_of(const GrepOptions& options, const GrepScope& scope, bool is_terminal) {
  const bool vimgrep = options.common.vimgrep;
  return {.path = options.path.value_or(vimgrep || !scope.is_one_file()),
          .heading = !vimgrep && options.heading.value_or(is_terminal),
          .line_number = options.line_number.value_or(vimgrep || options.column || is_terminal),
          .column = vimgrep || options.column,
          .only_matching = options.only_matching,
          .line_for_each_match = vimgrep,
          .separates_groups = *options.before > 0 || *options.after > 0};
}

query::LineOptions lines_wanted(const GrepOptions& options) {
  if (options.quiet || (options.common.only_files && !options.count)) return {.max_lines = 0};
  if (options.count) return {.max_lines = options.max_count.value_or(query::LineOptions::unlimited)};
  // ripgrep shows a match that falls in the last context as a match.
  return {
      .max_lines = options.max_count ? *options.max_count + *options.after : query::LineOptions::unlimited,
      .context_before = *options.before,
      .context_after = *options.after};
}

void keep_first_matches(query::FileHit& hit, uint32_t count, uint32_t context_after) {
  const auto last = std::find_if(hit.lines.begin(), hit.lines.end(), [&](const query::Line& line) {
    return !line.matches.empty() && --count == 0;
  });
  if (last == hit.lines.end()) return;
  const uint32_t end = last->number + context_after;
  std::erase_if(hit.lines, [end](const query::Line& line) { return line.number > end; });
}

uint64_t count_matches(const query::FileHit& hit) {
  uint64_t count = 0;
  for (const query::Line& line : hit.lines) count += line.matches.size();
  return count;
}

// Returns whether anything matched.
bool print_matches(Caller& caller, const service::Session& session, query::Search& search,
                   const GrepScope& scope, const GrepOptions& options) {
  Output output(caller, options.common.colour());
  LinePrinter printer(output, layout_of(options, scope, output.is_terminal()));
  GrepJson json(output);
  bool has_matched = false;
  search.for_each_file(lines_wanted(options), [&](query::FileHit& hit) {
    has_matched = true;
    if (options.quiet) return false;
    if (options.max_count) keep_first_matches(hit, *options.max_count, *options.after);
    const std::string path = scope.show(hit.document);
    const service::File file(session, hit.document);
    if (options.count) {
      printer.print_file(path, options.only_matching ? count_matches(hit) : hit.lines.size());
    } else if (options.common.only_files) {
      printer.print_file(path);
    } else if (options.common.json) {
      json.print(path, file, hit);
    } else {
      const LineEnds line_ends(file);
      printer.begin_file(path);
      for (const query::Line& line : hit.lines)
        printer.print(line, !output.is_terminal() && line_ends.of(line) == "\r\n");
    }
    output.pause();
    return true;
  });
  if (options.common.json) json.finish();
  output.flush();
  return has_matched;
}

int run_grep(CommandLine& line) {
  const GrepOptions options = read_options(line);
  Caller& caller = line.caller();
  if (options.lists_types) {
    const lang::Languages languages;
    for (const lang::Language* language : languages.all())
      caller.print(fmt::format("{}: {}\n", language->name(), language->title()));
    return 0;
  }
  const syntax::Query query = options.pattern.to_query();
  Location location = line.location();
  if (!options.filters.paths.empty()) location.near = options.filters.paths.front();
  const service::Session session =
      caller.open_session(location, options.common.is_stale ? Update::nothing : Update::text);
  const Viewpoint viewpoint(session, location);
  const GrepScope scope(session, viewpoint, options.filters);
  for (const std::string& problem : scope.problems()) caller.tell(problem);
  const auto is_in_scope = [&scope](store::DocumentId document) { return scope.contains(document); };
  query::SearchOptions search_options{.rendered_files = false};
  if (!scope.is_everything()) search_options.accepts = is_in_scope;
  query::Search search = session.search(query, {}, search_options);
  const bool has_matched = options.max_count != 0U && print_matches(caller, session, search, scope, options);
  tell_of_skipped(caller, session, viewpoint, is_in_scope);
  if (!scope.problems().empty() && !(options.quiet && has_matched)) return exit_error;
  return has_matched ? 0 : exit_no_match;
}

}  // namespace

Command grep_command() {
  return {"grep", "PATTERN [PATH]...", "Search for a regex, with ripgrep's flags and output", run_grep};
}

}  // namespace descry::terminal
