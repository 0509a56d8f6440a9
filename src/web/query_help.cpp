#include "web/query_help.h"

#include "base/unicode.h"
#include "suggest/suggest.h"
#include "web/search_request.h"

namespace descry::web {
namespace {

void write_marked_place(html::Page& page, std::string_view text, size_t column) {
  size_t begin = 0;
  for (size_t passed = 1; passed < column && begin < text.size(); ++passed)
    begin += character_at(text, begin).size;
  const size_t size = begin < text.size() ? character_at(text, begin).size : 0;
  page.write(R"(<p class="code">{}<mark>{}</mark>{}</p>)", text.substr(0, begin),
             size == 0 ? " " : text.substr(begin, size), text.substr(begin + size));
}

}  // namespace

void write_query_error(html::Page& page, const syntax::Input& input, const Error& error) {
  page.write(R"(<div class="notice query-error" role="alert"><h1>This search cannot run</h1><p>{}</p>)",
             error.what());
  if (const auto* located = dynamic_cast<const syntax::SyntaxError*>(&error)) {
    write_marked_place(page, input.text_of(located->box()), located->column());
  }
  page.write(R"(<p><a href="{}/help">How to write queries</a></p></div>)", page.links().base());
}

void write_no_hits(html::Page& page, const Visit& visit, const syntax::Input& input) {
  page.write(R"(<div class="notice"><h2>No file matches <code>{}</code></h2>)", summary_of(input));
  const std::vector<suggest::Correction> corrections =
      suggest::corrections(visit.session, visit.selection(), input);
  if (!corrections.empty()) {
    page.write(R"(<p class="corrections">Did you mean)");
    for (const suggest::Correction& correction : corrections) {
      page.write(R"( <a href="{}">{}</a>)", changed_search(visit, parameters_of(correction.input)),
                 correction.word);
    }
    page.write("</p>");
  }
  page.write(R"(<p class="actions">)");
  if (input.letter_case != syntax::LetterCase::ignored) {
    page.write(R"(<a class="button" href="{}">Ignore case</a>)", changed_search(visit, {{"case", "no"}}));
  }
  page.write(R"(<a class="button" href="{}/help">How to write queries</a>)"
             R"(<a class="button" href="{}/status">Files that were skipped</a></p></div>)",
             visit.links.base(), visit.links.base());
}

}  // namespace descry::web
