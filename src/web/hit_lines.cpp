#include "web/hit_lines.h"

#include <algorithm>

#include "html/code.h"
#include "html/format.h"

namespace descry::web {
namespace {

constexpr uint32_t longest_excerpt = 240;
constexpr uint32_t most_context = 50;

void write_labels(html::Writer& out, std::string_view file_url, const query::Line& line) {
  if (!line.scope.empty()) {
    out.write(R"( <a class="scope" href="{}#{}">in {}()</a>)", file_url, line.scope_line, line.scope);
  }
  if (!line.kind) return;
  out.write(" <i>{}{}{}</i>", lang::name_of(*line.kind), html::when(!line.container.empty(), " in "),
            line.container);
}

// Lines that stand alone read better without their indentation.
Range shown_part(const query::Line& line, bool has_context) {
  const auto size = static_cast<uint32_t>(line.text.size());
  if (has_context || line.matches.empty()) return {0, size};
  return {static_cast<uint32_t>(std::min<size_t>(line.text.find_first_not_of(" \t"), line.matches[0].begin)),
          size};
}

}  // namespace

query::LineOptions line_options(const Visit& visit, uint32_t max_lines) {
  const uint32_t context =
      visit.number("context", visit.session.config().display.context_lines, most_context);
  return {max_lines, context, context, longest_excerpt, true, true};
}

void write_hit_lines(html::Writer& out, std::string_view file_url, const query::FileHit& hit,
                     bool has_context) {
  uint32_t previous = 0;
  for (const query::Line& line : hit.lines) {
    out.write(R"(<span class="hit{}{}"><a class="s" href="{}#{}"><span class="l">{}</span> )",
              html::when(line.matches.empty(), " context"),
              html::when(has_context && previous != 0 && line.number > previous + 1, " after-gap"), file_url,
              line.number, line.number);
    if (line.cut_before > 0) {
      out.write(R"(<em class="cut">… from byte {} </em>)", html::format_count(line.cut_before + 1));
    }
    html::write_code(out, line.text, shown_part(line, has_context), line.tokens, {line.matches});
    if (line.cut_after > 0)
      out.write(R"(<em class="cut"> … {} more</em>)", html::format_size(line.cut_after));
    out.write("</a>");
    if (!line.matches.empty()) write_labels(out, file_url, line);
    out.write("</span>");
    previous = line.number;
  }
}

}  // namespace descry::web
