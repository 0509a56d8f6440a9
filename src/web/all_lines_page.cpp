// /more: every matching line of one file.
#include "html/format.h"
#include "html/path_bar.h"
#include "service/files.h"
#include "syntax/wanted_terms.h"
#include "web/hit_lines.h"
#include "web/search_request.h"

namespace descry::web {
namespace {

constexpr uint32_t most_lines = 32767;

// Each occurrence of a name, where the term asked for its definitions. Loosely, in comments and any case too.
syntax::Query widened(const syntax::Term& term, bool is_loose) {
  syntax::Term wide = term;
  wide.field = is_loose ? syntax::Field::full : syntax::Field::refs;
  wide.ignore_case |= is_loose;
  const size_t qualifier = term.field == syntax::Field::defs ? term.value.rfind("::") : std::string::npos;
  if (qualifier != std::string::npos && term.form == syntax::Form::words) wide.value.erase(0, qualifier + 2);
  // The term itself stays, because a definition need not be a reference: a heading, say.
  return syntax::any_of({syntax::leaf(term), syntax::leaf(std::move(wide))});
}

syntax::Query for_all_lines(syntax::Query query, bool is_loose) {
  using Operator = syntax::Query::Operator;
  if (query.op == Operator::term) {
    const syntax::Field field = query.term.field;
    if (field == syntax::Field::defs || (is_loose && field == syntax::Field::refs))
      return widened(query.term, is_loose);
  } else if (query.op != Operator::negation) {
    for (syntax::Query& child : query.children) child = for_all_lines(std::move(child), is_loose);
  }
  return query;
}

void write_heading(html::Page& page, const Visit& visit, const syntax::Query& query,
                   const query::FileHit& hit) {
  const auto changed = [&](std::string_view name, std::string_view value) {
    return visit.links.to_path("more", visit.path,
                               html::with_parameter(visit.request.parameters, name, value));
  };
  size_t count = 0;
  for (const query::Line& line : hit.lines) count += line.matches.empty() ? 0 : 1;
  page.write(
      R"(<div class="summary"><h2 class="pagetitle">Lines Matching <b>{}</b></h2><p class="reading muted">{}</p>)",
      summary_of(read_input(visit.request)), html::format_count(count, "line"));
  if (!wanted_terms(query, syntax::Field::defs).empty() ||
      !wanted_terms(query, syntax::Field::refs).empty()) {
    const bool is_loose = !visit.request.parameter("loose").empty();
    page.write(R"(<a class="button" href="{}"{}>Other letter cases and comments</a>)",
               changed("loose", is_loose ? "" : "1"), html::current_if(is_loose));
  }
  html::write_menu(page, "Context", std::to_string(line_options(visit, 0).context_before), [&] {
    for (const std::string_view lines : {"0", "1", "3", "10"}) {
      page.write(R"(<a href="{}">{}</a>)", changed("context", lines), lines);
    }
  });
  page.write("</div>");
}

}  // namespace

http::Response all_lines_page(const Visit& visit) {
  if (service::is_directory(visit.session, visit.path, visit.revision)) {
    return http::redirect(visit.links.directory(visit.path));
  }
  const service::File file = service::open_file(visit.session, visit.path, visit.revision);
  const syntax::Input input = read_input(visit.request);
  if (input.is_blank()) return http::redirect(visit.links.file(visit.path));

  // With `n`, these are the lines of a search result, shown again with more context.
  const bool is_excerpt = visit.request.has_parameter("n");
  const syntax::Query query = syntax::parse(input).query;
  const query::LineOptions options = line_options(visit, visit.number("n", most_lines, most_lines));
  const query::FileHit hit =
      visit.session
          .search(is_excerpt ? query : for_all_lines(query, !visit.request.parameter("loose").empty()),
                  {.revision = visit.revision})
          .lines(file.id(), options);

  html::Page page = visit.path_page();
  if (!html::is_part(visit.request)) {
    html::write_path_bar(page, {.current = html::Tab::none});
    write_heading(page, visit, query, hit);
  }
  page.write(R"(<div id="more"><code class="con">)");
  write_hit_lines(page, visit.links.file(visit.path), hit, options.context_before > 0);
  page.write("</code>");
  if (hit.has_more && is_excerpt) {
    page.write(R"(<a class="all" href="{}">[all …]</a>)",
               visit.links.to_path("more", visit.path, parameters_of(input)));
  } else if (hit.has_more) {
    page.write(
        R"(<p class="notice">Only the first {} lines are shown; <code>descry search</code> prints them all.</p>)",
        html::format_count(most_lines));
  }
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::web
