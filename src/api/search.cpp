#include "api/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "api/formats.h"
#include "api/parameters.h"
#include "base/unicode.h"
#include "history/commit_hits.h"
#include "history/history.h"
#include "history/marker.h"
#include "http/json.h"
#include "suggest/suggest.h"

namespace descry::api {
namespace {

using http::Json;
using http::JsonArray;
using http::JsonObject;
using Clock = std::chrono::steady_clock;

constexpr size_t pages_in_a_default_answer = 5;
constexpr size_t max_hits = 200'000;  // In one answer.
constexpr size_t max_text_bytes = size_t{32} << 20;
constexpr uint32_t max_line_size = 8192;
constexpr size_t max_context = 100;
constexpr size_t commits_per_file = 10;
constexpr size_t max_suggestions = 10;

int64_t milliseconds_since(Clock::time_point start) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start).count();
}

void append_escaped(std::string& html, std::string_view text) {
  for (const char byte : text) {
    switch (byte) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      default: html += byte;
    }
  }
}

std::string with_bold_matches(std::string_view text, const std::vector<Range>& matches) {
  std::string html;
  uint32_t done = 0;
  for (const Range match : matches) {
    append_escaped(html, Range{done, match.begin}.of(text));
    html += "<b>";
    append_escaped(html, match.of(text));
    html += "</b>";
    done = match.end;
  }
  append_escaped(html, text.substr(done));
  return html;
}

JsonObject hit(std::string_view html, std::string_view line_number = "", std::string_view tag = "") {
  JsonObject object(3);
  object["line"] = html;
  object["lineNumber"] = line_number;
  object["tag"] = http::text_or_null(tag);
  return object;
}

JsonObject line_hit(const query::Line& line, bool with_details) {
  const bool defines = line.kind && *line.kind != lang::Kind::declaration;
  JsonObject object = hit(with_bold_matches(line.text, line.matches), std::to_string(line.number),
                          defines ? tag_label(*line.kind, line.container) : "");
  if (!with_details) return object;
  JsonArray matches;
  for (const Range match : line.matches) matches.emplace_back(JsonArray{match.begin, match.end});
  object["text"] = line.text;
  object["matches"] = std::move(matches);
  object["scope"] = http::text_or_null(line.scope);
  object["kind"] = http::text_or_null(line.kind ? lang::name_of(*line.kind) : "");
  object["container"] = http::text_or_null(line.container);
  object["cutBefore"] = line.cut_before;
  object["cutAfter"] = line.cut_after;
  return object;
}

JsonObject commit_hit(const vcs::Commit& commit, const history::Marker& marker) {
  std::string text = fmt::format("{} {} {} {}\n\n", commit.id, long_date(commit.time), commit.author(),
                                 trim(commit.message));
  std::replace(text.begin(), text.end(), '\n', ' ');
  return hit(with_bold_matches(text, marker.marks_in(text)));
}

query::Order order_named(std::string_view name) {
  if (name == "lastmodtime") return query::Order::newest_first;
  return name == "fullpath" ? query::Order::path : query::Order::relevance;
}

query::LineOptions line_options(const http::Request& request) {
  const size_t lines = count_parameter(request, "maxhitsperfile", 0);
  const uint32_t context = count_parameter(request, "context", 0);
  if (context > max_context) {
    throw Error(ErrorKind::invalid_input, fmt::format("context must be at most {}", max_context));
  }
  return {.max_lines = static_cast<uint32_t>(lines == 0 ? max_hits : std::min(lines, max_hits)),
          .context_before = context,
          .context_after = context,
          .max_line_size = max_line_size,
          .labels = true};
}

// Gathers the files of one page, until the answer is too large.
class Results {
 public:
  Results(const routing::Call& call, const syntax::Query& query)
      : session_(call.session),
        options_(line_options(call.request)),
        with_details_(flag_parameter(call.request, "details")),
        marker_(query) {
    if (marker_.has_terms()) commits_.emplace(session_, query);
  }

  bool with_details() const { return with_details_; }
  bool is_full() const { return hit_count_ >= max_hits || text_bytes_ >= max_text_bytes; }
  JsonObject take() { return std::move(files_); }

  void add(query::Search& search, store::DocumentId document) {
    const store::Catalog& catalog = search.view().catalog();
    JsonArray hits;
    for (const query::Line& line : search.lines(document, options_).lines) {
      if (is_full()) break;
      ++hit_count_;
      text_bytes_ += line.text.size();
      hits.emplace_back(line_hit(line, with_details_));
    }
    if (commits_) {
      for (const history::Entry& entry : commits_->of({session_, document}, commits_per_file)) {
        hits.emplace_back(commit_hit(entry.commit, marker_));
      }
    }
    if (hits.empty()) hits.emplace_back(hit("..."));
    // A search of several revisions can find one path more than once.
    const store::RevisionSet& revisions = catalog.revision_set(document);
    std::string key = "/" + to_valid_utf8(catalog.path(document));
    if (revisions.revisions.front() != 0 && !search.view().is_at_one_revision()) {
      key += "@" + catalog.project(document).revisions.at(revisions.revisions.front()).name;
    }
    files_[key] = std::move(hits);
  }

 private:
  const service::Session& session_;
  query::LineOptions options_;
  bool with_details_;
  history::Marker marker_;
  std::optional<history::CommitHits> commits_;
  JsonObject files_;
  size_t hit_count_ = 0;
  size_t text_bytes_ = 0;
};

syntax::Box box_named(std::string_view name) {
  if (name == "q") return syntax::Box::line;
  for (const auto box :
       {syntax::Box::full, syntax::Box::defs, syntax::Box::refs, syntax::Box::path, syntax::Box::hist}) {
    if (syntax::name_of(box) == name) return box;
  }
  throw Error(ErrorKind::invalid_input, "field must be one of: q, full, defs, refs, path, hist");
}

// Java and JavaScript count in UTF-16 units.
size_t byte_offset(std::string_view text, size_t units) {
  size_t offset = 0;
  while (units > 0 && offset < text.size()) {
    const Character character = character_at(text, offset);
    offset += character.size;
    units -= std::min<size_t>(units, character.code > 0xFFFF ? 2 : 1);
  }
  return offset;
}

}  // namespace

http::Response search(const routing::Call& call) {
  const auto started = Clock::now();
  const http::Request& request = call.request;
  const syntax::Input input = query_input(request);
  if (input.is_blank()) {
    throw Error(ErrorKind::invalid_input,
                "the query is empty; give q, full, def, symbol, path, hist or type");
  }
  const syntax::Parsed parsed = syntax::parse(input);
  const size_t start = count_parameter(request, "start", 0);
  const size_t count = count_parameter(
      request, "maxresults", call.session.config().display.files_per_page * pages_in_a_default_answer);
  Results results(call, parsed.query);

  query::Search search = call.session.search(parsed.query, selection(call, "projects"));
  const query::Ranking ranking = search.rank(order_named(request.parameter("sort")), start, count);
  size_t shown = 0;
  while (shown < ranking.page.size() && !results.is_full()) results.add(search, ranking.page[shown++]);

  JsonObject answer;
  answer["time"] = milliseconds_since(started);
  answer["resultCount"] = ranking.total;
  answer["results"] = results.take();
  answer["startDocument"] = start;
  answer["endDocument"] = start + std::max<size_t>(shown, 1) - 1;
  if (results.is_full()) answer["partialResult"] = true;
  if (const auto gaps = history::search_gaps(call.session, parsed.query, search.view()); !gaps.empty()) {
    answer["warnings"] = http::to_array(gaps);
  }
  if (results.with_details()) answer["reading"] = parsed.description;
  return http::json_response(std::move(answer));
}

http::Response suggest(const routing::Call& call) {
  const auto started = Clock::now();
  const syntax::Input input = query_input(call.request);
  const syntax::Box box = box_named(call.request.parameter("field"));
  const std::string& text = input.text_of(box);
  const size_t caret = byte_offset(text, count_parameter(call.request, "caret", 0));
  const suggest::Completions completions =
      suggest::complete(call.session, selection(call, "projects[]"), input, box, caret, max_suggestions);

  JsonArray suggestions;
  for (const suggest::Completion& item : completions.items) {
    suggestions.emplace_back(JsonObject{
        {"phrase", item.text}, {"projects", http::to_array(item.projects)}, {"score", item.score}});
  }
  // Clients find the term being typed by searching the query for this, so it must occur nowhere else.
  std::string identifier = std::string(completions.replaced.of(text)) + "caret";
  for (size_t number = 0; text.find(identifier) != std::string::npos; ++number) {
    identifier += static_cast<char>('a' + number % 26);
  }
  return http::json_response(JsonObject{
      {"time", milliseconds_since(started)},
      {"suggestions", std::move(suggestions)},
      {"identifier", identifier},
      {"queryText",
       std::string(text).replace(completions.replaced.begin, completions.replaced.size(), identifier)},
      {"partialResult", false}});
}

http::Response suggester_settings(const routing::Call& call) {
  // Suggestions come from the live index, so there is nothing to rebuild and no pool of threads to size.
  return http::json_response(
      JsonObject{{"enabled", true},
                 {"maxResults", max_suggestions},
                 {"minChars", 0},
                 {"allowedProjects", nullptr},
                 {"maxProjects", INT16_MAX},
                 {"allowedFields", http::to_array({"defs", "path", "hist", "refs", "full"})},
                 {"allowComplexQueries", true},
                 {"allowMostPopular", false},
                 {"showScores", false},
                 {"showProjects", true},
                 {"showTime", false},
                 {"rebuildCronConfig", nullptr},
                 {"buildTerminationTime", 0},
                 {"timeThreshold", call.session.config().server.search_timeout_seconds * 1000},
                 {"rebuildThreadPoolSizeInNcpuPercent", 0},
                 {"searchThreadPoolSizeInNcpuPercent", 100}});
}

}  // namespace descry::api
