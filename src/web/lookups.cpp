// What answers each keystroke: completion, go to file and go to symbol.
#include "html/code.h"
#include "html/format.h"
#include "html/outline.h"
#include "suggest/suggest.h"
#include "web/facets.h"
#include "web/search_request.h"

namespace descry::web {
namespace {

constexpr size_t most_completions = 8;
constexpr size_t most_matches = 40;

// The script shows the list alone, in a dialog. Without it, the list comes below a form.
http::Response finder_page(const Visit& visit, std::string title,
                           const std::function<size_t(html::Page&)>& write_matches) {
  html::Page page = visit.page(std::move(title));
  const bool is_whole = !html::is_part(visit.request);
  const std::string_view text = visit.request.parameter("text");
  if (is_whole) {
    page.write(R"(<div class="content finder"><h1>{}</h1><form class="actions">)"
               R"(<input name="text" value="{}" aria-label="Some letters of its name" autofocus>)",
               page.options().title, text);
    for (const auto& [name, value] : visit.request.parameters) {
      if (name != "text") page.write_hidden(name, value);
    }
    page.write(R"(<button class="button">Find</button></form>)");
    write_revision_menu(page, visit, [&](std::string_view name) {
      return visit.links.at(name).to(visit.request.path.substr(1),
                                     html::with_parameter(visit.request.parameters, "r", ""));
    });
    page.write(R"(<div class="choices">)");
  }
  if (!text.empty() && write_matches(page) == 0)
    page.write(R"(<p class="muted">Nothing has those letters.</p>)");
  if (is_whole) page.write("</div></div>");
  return page.finish();
}

}  // namespace

http::Response completions(const Visit& visit) {
  const syntax::Input input = read_input(visit.request);
  syntax::Box box = syntax::Box::line;
  for (const BoxField& field : box_fields) {
    if (syntax::name_of(field.box) == visit.request.parameter("box")) box = field.box;
  }
  const std::string_view text = input.text_of(box);
  const size_t caret = visit.number("caret", text.size(), text.size());
  const suggest::Completions found =
      suggest::complete(visit.session, visit.selection(), input, box, caret, most_completions);

  html::Writer out;
  for (const suggest::Completion& item : found.items) {
    // The box's new text, either side of the caret.
    out.write(R"(<div data-before="{}{}" data-after="{}"><span>{}</span>)",
              text.substr(0, found.replaced.begin), item.insertion, text.substr(found.replaced.end),
              item.text);
    if (item.score > 0) out.write(" <small>{}</small>", html::format_count(item.score, "file"));
    out.write("</div>");
  }
  return html::html_response(out.take());
}

http::Response find_file_page(const Visit& visit) {
  return finder_page(visit, "Go to file", [&](html::Page& page) {
    const auto matches =
        suggest::find_files(visit.session, visit.selection(), visit.request.parameter("text"), most_matches);
    for (const suggest::FileMatch& match : matches) {
      page.write(R"(<a href="{}"><span>)", visit.links.file(match.path));
      html::write_marked(page, match.path, match.matches);
      page.write("</span></a>");
    }
    return matches.size();
  });
}

http::Response find_symbol_page(const Visit& visit) {
  return finder_page(visit, "Go to symbol", [&](html::Page& page) {
    const auto matches = suggest::find_symbols(visit.session, visit.selection(),
                                               visit.request.parameter("text"), most_matches);
    for (const suggest::SymbolMatch& match : matches) {
      page.write(R"(<a href="{}"><span class="{}">)", visit.links.file(match.path, match.line),
                 html::class_of(match.kind));
      html::write_marked(page, match.name, match.matches);
      page.write("</span> <i>{}{}{}</i> <small>{}:{}</small></a>", lang::name_of(match.kind),
                 html::when(!match.container.empty(), " in "), match.container, match.path, match.line);
    }
    return matches.size();
  });
}

}  // namespace descry::web
