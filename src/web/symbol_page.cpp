// A name's page. The script shows it as a panel below the source, and its `part=menu` beside a clicked name.
#include "base/text.h"
#include "html/path_bar.h"
#include "syntax/printer.h"
#include "web/reference_list.h"
#include "web/relations.h"
#include "web/releases.h"
#include "web/symbol_links.h"

namespace descry::web {
namespace {

constexpr size_t most_in_menu = 6;
constexpr size_t most_candidates = 10;
// A list that a person can scroll through, and a browser can show at once.
constexpr navigation::ReferenceLimits reference_limits{.files = 300, .uses = 2000};

// The name that a request is about: by its place (`at=LINE.COLUMN` in the path's file), or by `name`.
struct Subject {
  navigation::Resolution resolution;
  service::Selection selection;

  const navigation::Symbol* likeliest() const {
    return resolution.candidates.empty() ? nullptr : resolution.candidates.data();
  }
  const navigation::Symbol* certain() const {
    return resolution.is_sure || resolution.candidates.size() == 1 ? likeliest() : nullptr;
  }
};

Subject find_subject(const Visit& visit) {
  Subject subject{.selection = visit.selection()};
  const store::Project* project = visit.path.empty() ? nullptr : visit.session.project_of(visit.path);
  if (project != nullptr && !project->path.empty()) subject.selection.projects = {project->name};

  const std::string_view name = trim(visit.request.parameter("name"));
  const std::vector<std::string_view> place = split(visit.request.parameter("at"), '.');
  if (place.size() == 2) {
    const auto number = [&](size_t i) { return static_cast<uint32_t>(parse_integer(place[i]).value_or(0)); };
    subject.resolution =
        navigation::resolve(visit.session, {visit.path, visit.revision, number(0), number(1)});
  }
  // The file may have changed since the link was made, so the name has the last word.
  if (!name.empty() && subject.resolution.name.find(name) == std::string::npos) {
    subject.resolution = navigation::find_symbols(visit.session, name, subject.selection, most_candidates);
    subject.resolution.name = name;
  }
  if (subject.resolution.name.empty()) throw Error(ErrorKind::not_found, "there is no name at that place");
  return subject;
}

std::string search_url(const Visit& visit, const Subject& subject, syntax::Field field) {
  http::Pairs parameters{{"q", syntax::field_term(field, subject.resolution.name)}, {"xrd", "1"}};
  for (const std::string& project : subject.selection.projects) parameters.emplace_back("project", project);
  return visit.links.to("search", std::move(parameters));
}

std::string view_url(const Visit& visit, std::string_view view) {
  return visit.links.to_path(
      "symbol", visit.path,
      html::with_parameter(html::with_parameter(visit.request.parameters, "part", ""), "view", view));
}

std::span<const RelationView> views_of(const Subject& subject) {
  return subject.likeliest() != nullptr ? views_for(subject.likeliest()->kind)
                                        : std::span<const RelationView>();
}

void write_menu(html::Page& page, const Visit& visit, const Subject& subject) {
  page.write(R"(<div class="choices">)");
  if (const std::string_view target = visit.request.parameter("target");
      !target.empty() && !visit.path.empty()) {
    const std::vector<std::string> files =
        navigation::resolve_include(visit.session, visit.path, visit.revision, target);
    for (size_t i = 0; i < std::min(files.size(), most_in_menu); ++i) {
      page.write(R"(<a href="{}"><code>{}</code> <i>file</i></a>)", visit.links.file(files[i]), files[i]);
    }
  }
  const std::vector<navigation::Symbol>& candidates = subject.resolution.candidates;
  if (const navigation::Symbol* symbol = subject.certain()) {
    page.write(R"(<a href="{}">)", source_url(visit.links, *symbol));
    write_signature(page, *symbol);
    write_exact_mark(page, subject.resolution.is_exact);
    if (!lang::is_callable(symbol->kind)) page.write(R"(<code class="line">{}</code>)", symbol->text);
    page.write("<small>{} at {}:{}</small></a>",
               symbol->kind == lang::Kind::declaration ? "Declared" : "Defined", symbol->position.path,
               symbol->position.line);
  } else {
    for (size_t i = 0; i < std::min(candidates.size(), most_in_menu); ++i)
      write_symbol_choice(page, visit.links, candidates[i]);
  }
  page.write(R"(</div><div class="commands"><a href="{}" data-panel>References <kbd>r</kbd></a>)",
             view_url(visit, ""));
  for (const RelationView& view : views_of(subject)) {
    page.write(R"(<a href="{}" data-panel>{}</a>)", view_url(visit, view.name), view.title);
  }
  page.write(
      R"(<a href="{}">All definitions</a><a href="{}">Search text</a><a href="{}">Search paths</a></div>)",
      search_url(visit, subject, syntax::Field::defs), search_url(visit, subject, syntax::Field::full),
      search_url(visit, subject, syntax::Field::path));
}

void write_heading(html::Page& page, const Visit& visit, const Subject& subject, const RelationView* chosen) {
  page.write(R"(<div class="path-bar"><h1>)");
  if (const navigation::Symbol* symbol = chosen != nullptr ? subject.likeliest() : subject.certain()) {
    write_symbol_choice(page, visit.links, *symbol);
    write_exact_mark(page, subject.resolution.is_exact);
  } else {
    page.write("<code>{}</code>", subject.resolution.name);
  }
  page.write(R"(</h1><nav class="tabs" aria-label="About the name"><a href="{}" data-panel{}>References</a>)",
             view_url(visit, ""), html::current_if(chosen == nullptr));
  for (const RelationView& view : views_of(subject)) {
    page.write(R"(<a href="{}" data-panel{}>{}</a>)", view_url(visit, view.name),
               html::current_if(&view == chosen), view.title);
  }
  page.write(R"(<a href="{}">Search text</a></nav></div>)", search_url(visit, subject, syntax::Field::full));
}

void write_candidates(html::Page& page, const Visit& visit, const Subject& subject) {
  if (subject.certain() != nullptr || subject.resolution.candidates.empty()) return;
  page.write(
      R"(<details class="role" open><summary>It may mean <small>likeliest first</small></summary><div class="choices">)");
  for (const navigation::Symbol& symbol : subject.resolution.candidates) {
    page.write(R"(<div class="candidate">)");
    write_symbol_choice(page, visit.links, symbol);
    page.write(R"(<a href="{}" data-panel>Only its uses</a></div>)", symbol_url(visit.links, symbol));
  }
  if (subject.resolution.has_more) {
    page.write(R"(<a href="{}">All definitions</a>)", search_url(visit, subject, syntax::Field::defs));
  }
  page.write("</div></details>");
}

}  // namespace

http::Response symbol_page(const Visit& visit) {
  const Subject subject = find_subject(visit);
  html::Page page = visit.page(subject.resolution.name);
  const std::string_view part = visit.request.parameter("part");
  if (part == "menu") {
    write_menu(page, visit, subject);
    return page.finish();
  }
  const RelationView* chosen = nullptr;
  for (const RelationView& view : views_of(subject)) {
    if (view.name == visit.request.parameter("view")) chosen = &view;
  }
  if (part == "branch") {
    if (chosen != nullptr) write_relation(page, visit, *subject.likeliest(), *chosen);
    return page.finish();
  }

  write_heading(page, visit, subject, chosen);
  page.write(R"(<div class="findings">)");
  if (chosen != nullptr) {
    write_relation(page, visit, *subject.likeliest(), *chosen);
  } else {
    if (subject.likeliest() != nullptr) write_releases(page, visit, *subject.likeliest());
    write_candidates(page, visit, subject);
    const navigation::Symbol* symbol = subject.certain();
    write_references(page,
                     symbol != nullptr ? navigation::find_references(visit.session, *symbol, reference_limits)
                                       : navigation::find_references(visit.session, subject.resolution.name,
                                                                     subject.selection, reference_limits),
                     search_url(visit, subject, syntax::Field::refs));
  }
  page.write("</div>");
  return page.finish();
}

http::Response go_to_definition(const Visit& visit) {
  const Subject subject = find_subject(visit);
  return http::redirect(subject.certain() != nullptr ? source_url(visit.links, *subject.certain())
                                                     : view_url(visit, ""));
}

}  // namespace descry::web
