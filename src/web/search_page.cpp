#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "base/text.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "syntax/wanted_terms.h"
#include "web/choices.h"
#include "web/facets.h"
#include "web/pager.h"
#include "web/query_help.h"
#include "web/result_table.h"
#include "web/search_form.h"
#include "web/search_request.h"
#include "web/siblings.h"

namespace descry::web {
namespace {

constexpr size_t most_files_per_page = 1000;

struct SortOrder {
  std::string_view parameter;
  std::string_view title;
  query::Order order;
};

constexpr std::array<SortOrder, 3> sort_orders{{{"relevancy", "Relevance", query::Order::relevance},
                                                {"fullpath", "Path", query::Order::path},
                                                {"lastmodtime", "Newest", query::Order::newest_first}}};

const SortOrder& sort_order(const Visit& visit) {
  for (const SortOrder& order : sort_orders) {
    if (order.parameter == visit.request.parameter("sort")) return order;
  }
  return sort_orders[0];
}

// The `only` filter depends on a ranking of its own, which says which files define the name.
query::Search filtered_search(const Visit& visit, const syntax::Query& query) {
  query::Search search = visit.session.search(query, visit.selection(), filtered_options(visit));
  const std::string_view only = visit.request.parameter("only");
  if (only != "definitions" && only != "uses") return search;
  query::Ranking all = search.rank(query::Order::path, 0, 0);
  Bitset kept = only == "uses" ? all.documents -= all.defining : all.defining;
  return visit.session.search(
      query, visit.selection(),
      {.accepts = [kept = std::move(kept)](store::DocumentId id) { return kept.test(id); }});
}

struct RankedPage {
  query::Ranking ranking;
  size_t rows = 0;  // On all pages.
  bool is_folded = false;
};

// A file stands for its copies in other projects, on whichever page they would have been.
RankedPage rank_page(const Visit& visit, query::Search& search, Paging paging) {
  const query::Order order = sort_order(visit).order;
  const size_t projects = search.view().projects().size();
  if (projects < 2 || !visit.request.parameter("copies").empty()) {
    query::Ranking ranking = search.rank(order, paging.first, paging.size);
    const size_t rows = ranking.total;
    return {std::move(ranking), rows};
  }
  // A row has at most one file in each project.
  query::Ranking ranking = search.rank(order, 0, (paging.first + paging.size) * projects);
  std::vector<store::DocumentId>& best = ranking.page;
  best = without_copies(visit.session, std::move(best));
  best.erase(best.begin(), best.begin() + static_cast<ptrdiff_t>(std::min(paging.first, best.size())));
  best.resize(std::min(paging.size, best.size()));
  std::vector<store::DocumentId> all;
  ranking.documents.for_each([&](store::DocumentId id) { all.push_back(id); });
  return {std::move(ranking), without_copies(visit.session, std::move(all)).size(), true};
}

// Where to go instead of showing a list of one. As in OpenGrok, its boxes also jump to a lone file or match.
std::optional<std::string> lone_hit(const Visit& visit, const Results& results) {
  if (html::is_part(visit.request) || !visit.request.parameter("xrd").empty()) return std::nullopt;
  const syntax::Input& input = results.input;
  const bool uses_boxes = trim(input.line).empty();
  if (!wanted_terms(results.query, syntax::Field::hist).empty()) return std::nullopt;
  if (!uses_boxes && wanted_terms(results.query, syntax::Field::defs).empty()) return std::nullopt;

  const store::DocumentId document = results.documents[0];
  const query::FileHit hit = results.search.lines(document, {.max_lines = 1, .max_line_size = 100});
  if (hit.has_more || (hit.lines.empty() && input.path.empty())) return std::nullopt;
  return links_to(visit, results.query, document)
      .file(visit.session.view().catalog().path(document), hit.lines.empty() ? 0 : hit.lines[0].number);
}

void write_summary(html::Page& page, const Visit& visit, const syntax::Parsed& parsed, Paging paging,
                   size_t copies, double milliseconds) {
  page.write(R"(<div class="summary"><p class="pagetitle" role="status">)");
  // Clients read the total after "of", so it has no separators.
  if (paging.first < paging.total) {
    page.write("Files <b>{} – {}</b> of <b>{}</b>", paging.first + 1,
               std::min(paging.total, paging.first + paging.size), paging.total);
  } else if (paging.total > 0) {
    page.write("Past the last of <b>{}</b> files", paging.total);
  } else {
    page.write("No files");
  }
  if (copies > 0) {
    page.write(R"(, and <a href="{}" title="List them apart">{} identical {}</a>)",
               changed_search(visit, {{"copies", "apart"}}), html::format_count(copies),
               html::when(copies == 1, "copy", "copies"));
  }
  page.write(R"( <span class="muted time-taken">· found in {} ms</span></p><p class="reading muted">{})",
             fmt::format("{:.1f}", milliseconds), parsed.description);
  for (const syntax::Reading& reading : parsed.other_readings) {
    page.write(R"( <a href="{}">{}</a>)", changed_search(visit, {{"q", reading.line}, {"mode", ""}}),
               reading.label);
  }
  page.write("</p>");
  write_active_filters(page, visit);
  write_revision_menu(
      page, visit, [&](std::string_view name) { return changed_search(visit, {{"r", std::string(name)}}); });
  html::write_menu(page, "Sort", sort_order(visit).title, [&] {
    for (const SortOrder& order : sort_orders) {
      page.write(R"(<a href="{}"{}>{}</a>)", changed_search(visit, {{"sort", std::string(order.parameter)}}),
                 html::current_if(&order == &sort_order(visit)), order.title);
    }
  });
  page.write("</div>");
}

html::Page begin_page(const Visit& visit, const syntax::Input& input) {
  html::Page page = visit.page(summary_of(input));
  write_search_form(page, visit.selection(), false);
  page.write(R"(<div id="search-output">)");
  return page;
}

http::Response results_page(const Visit& visit, const syntax::Input& input) {
  const auto started = std::chrono::steady_clock::now();
  const syntax::Parsed parsed = syntax::parse(input);
  query::Search search = filtered_search(visit, parsed.query);
  Paging paging{visit.number("start", 0, std::numeric_limits<uint32_t>::max()),
                visit.number("n", 0, most_files_per_page)};
  if (paging.size == 0) paging.size = visit.session.config().display.files_per_page;
  const RankedPage ranked = rank_page(visit, search, paging);
  const query::Ranking& ranking = ranked.ranking;
  paging.total = ranked.rows;
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - started;

  const Results results{input, parsed.query, search, ranking.page,
                        ranked.is_folded ? &ranking.documents : nullptr};
  if (ranking.total == 1 && !ranking.page.empty()) {
    if (std::optional<std::string> url = lone_hit(visit, results)) return http::redirect(std::move(*url));
  }
  html::Page page = begin_page(visit, input);
  page.write(R"(<h1 class="visually-hidden">Search results</h1>)");
  write_summary(page, visit, parsed, paging, ranking.total - ranked.rows, taken.count());
  if (visit.site.write_history_gaps) visit.site.write_history_gaps(page, parsed.query, search.view());
  if (ranking.total == 0) {
    write_no_hits(page, visit, input);
  } else {
    page.write(R"(<div class="results"><div>)");
    write_result_table(page, visit, results);
    write_pager(page, paging, [&](size_t first) {
      return changed_search(visit, {{"start", first == 0 ? "" : std::to_string(first)}});
    });
    page.write(R"(</div><nav class="facets" aria-label="Filters">)");
    write_facets(page, visit, parsed.query, ranking);
    page.write("</nav></div>");
  }
  page.write("</div>");
  return page.finish();
}

}  // namespace

http::Response search_page(const Visit& visit) {
  const syntax::Input input = read_input(visit.request);
  if (input.is_blank()) {
    if (html::is_part(visit.request)) return home_page(visit);
    return http::redirect(visit.links.to("", visit.request.parameters));
  }
  if (const std::optional<std::string> url = search_with_recalled_choices(visit)) return http::redirect(*url);
  try {
    http::Response response = results_page(visit, input);
    remember_choices(visit, response);
    return response;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::invalid_input && error.kind() != ErrorKind::limit_exceeded) throw;
    html::Page page = begin_page(visit, input);
    write_query_error(page, input, error);
    page.write(R"(<div class="summary">)");
    write_active_filters(page, visit);
    page.write("</div></div>");
    return page.finish(routing::status_for(error.kind()));
  }
}

}  // namespace descry::web
