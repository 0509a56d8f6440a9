#include "terminal/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "history/update.h"
#include "suggest/suggest.h"
#include "syntax/printer.h"
#include "terminal/program.h"
#include "terminal/search_printer.h"

namespace descry::terminal {
namespace {

struct SearchOptions {
  CommonOptions common;
  syntax::Input input;
  std::optional<uint32_t> limit;
  query::Order order = query::Order::relevance;
  bool explains = false;
};

SearchOptions read_options(CommandLine& line) {
  SearchOptions options;
  syntax::Input& input = options.input;
  size_t order = 0;
  options.common.describe(line);
  line.option("--limit", "N", "Print at most N lines, or with -l, N files", options.limit);
  line.choice("--sort", {"relevance", "path", "date"}, "The order of files", order);
  line.flag("--explain", "Print how the query is read and run, instead of results", options.explains);
  line.flag("-F,--literal", "All but field terms is plain text", [&] { input.mode = syntax::Mode::literal; });
  line.flag("-E,--regex", "All but field terms is a regex", [&] { input.mode = syntax::Mode::regex; });
  line.flag("-i,--ignore-case", "As case:no", [&] { input.letter_case = syntax::LetterCase::ignored; });
  line.flag("-s,--case-sensitive", "As case:yes", [&] { input.letter_case = syntax::LetterCase::exact; });
  for (const syntax::Box box : std::span(syntax::boxes).subspan(1)) {
    const std::string_view name = syntax::name_of(box);
    line.option(fmt::format("--{}", name).c_str(), "TEXT", fmt::format("OpenGrok's {} box", name).c_str(),
                input.text_of(box));
  }
  line.allow_dashed_arguments();
  for (const std::string& word : line.parse(0, CommandLine::any_number)) {
    input.line += input.line.empty() ? word : " " + word;
  }
  if (input.is_blank()) line.refuse("expected a query");
  options.order = std::array{query::Order::relevance, query::Order::path, query::Order::newest_first}[order];
  return options;
}

bool asks_for_history(const syntax::Query& query) {
  if (query.op == syntax::Query::Operator::term) return query.term.field == syntax::Field::hist;
  return std::any_of(query.children.begin(), query.children.end(), asks_for_history);
}

void explain(const syntax::Parsed& parsed, query::Search& search, Output& output) {
  std::vector<std::string> lines{parsed.description, "Query: " + syntax::to_string(parsed.query)};
  for (const syntax::Reading& reading : parsed.other_readings) {
    lines.push_back(fmt::format("As {}: {}", reading.label, reading.line));
  }
  const std::string plan = search.explain();
  for (const std::string_view line : split_lines(plan)) lines.emplace_back(line);
  for (const std::string& line : lines) {
    output.text(line);
    output.raw('\n');
  }
}

struct Tally {
  size_t files = 0;  // That were printed whole.
  size_t hits = 0;
  bool is_cut = false;
};

Tally print_results(const service::Session& session, query::Search& search, const SearchOptions& options,
                    SearchPrinter& printer, Output& output) {
  const size_t limit = options.limit ? *options.limit : std::numeric_limits<size_t>::max() / 2;
  query::LineOptions wanted = printer.lines_wanted();
  wanted.max_lines = std::min<size_t>(wanted.max_lines, limit);
  Tally tally;
  const auto print = [&](query::FileHit& hit) {
    const size_t room = limit - tally.hits;
    tally.is_cut = room == 0 || hit.lines.size() > room || (hit.has_more && wanted.max_lines > 0);
    if (room == 0) return false;
    hit.lines.resize(std::min(hit.lines.size(), room));
    printer.print(session, hit);
    output.pause();
    tally.hits += std::max<size_t>(1, hit.lines.size());
    tally.files += tally.is_cut ? 0 : 1;
    return !tally.is_cut;
  };
  if (options.order == query::Order::path) {
    search.for_each_file(wanted, print);
    return tally;
  }
  const size_t most_files = std::min<size_t>(limit + 1, session.view().catalog().size());
  for (const store::DocumentId document : search.rank(options.order, 0, most_files).page) {
    query::FileHit hit = wanted.max_lines == 0 ? query::FileHit{document} : search.lines(document, wanted);
    if (!print(hit)) break;
  }
  return tally;
}

void tell_of_no_match(Caller& caller, const service::Session& session, const syntax::Input& input,
                      const syntax::Parsed& parsed) {
  caller.tell("No match. " + parsed.description);
  for (const suggest::Correction& correction : suggest::corrections(session, {}, input, 3)) {
    caller.tell("did you mean: " + correction.input.text_of(correction.box));
  }
  for (const syntax::Reading& reading : parsed.other_readings) {
    caller.tell(fmt::format("as {}: {}", reading.label, reading.line));
  }
}

int run_search(CommandLine& line) {
  const SearchOptions options = read_options(line);
  const syntax::Parsed parsed = syntax::parse(options.input);
  Caller& caller = line.caller();
  const bool needs_history = asks_for_history(parsed.query);
  const Update update = needs_history ? Update::text_and_history : Update::text;
  const service::Session session =
      caller.open_session(line.location(), options.common.is_stale ? Update::nothing : update);
  query::Search search = session.search(parsed.query);
  Output output(caller, options.common.colour());
  if (options.explains) {
    explain(parsed, search, output);
    output.flush();
    return 0;
  }
  const Viewpoint viewpoint(session, line.location());
  SearchPrinter printer(output, viewpoint, options.common);
  const Tally tally = print_results(session, search, options, printer, output);
  output.flush();

  const bool has_matched = tally.hits > 0 || tally.is_cut;
  if (tally.is_cut) {
    const size_t total = search.rank(query::Order::path, 0, 0).total;
    caller.tell(fmt::format("--limit {} left out hits in {} of {}", *options.limit, total - tally.files,
                            count_of(total, "matching file")));
  }
  if (!has_matched && output.is_terminal()) tell_of_no_match(caller, session, options.input, parsed);
  if (needs_history) {
    for (const std::string& gap : history::gaps(session.data(), session.view())) caller.tell(gap);
  }
  tell_of_skipped(caller, session, viewpoint, [](store::DocumentId) { return true; });
  return has_matched ? 0 : exit_no_match;
}

}  // namespace

Command search_command() {
  return {"search", "QUERY...", "Run a query, such as 'defs:main type:c'", run_search};
}

}  // namespace descry::terminal
