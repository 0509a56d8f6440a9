#include "web/facets.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "service/files.h"
#include "syntax/wanted_terms.h"
#include "web/search_request.h"

namespace descry::web {
namespace {

constexpr size_t shown_at_first = 8;
constexpr size_t most_choices = 40;

struct Choice {
  std::string label;
  std::string value;
  size_t count = 0;
};

void write_facet(html::Page& page, const Visit& visit, std::string_view title, const std::string& parameter,
                 std::vector<Choice> choices) {
  std::erase_if(choices, [](const Choice& choice) { return choice.count == 0; });
  if (choices.size() < 2) return;
  if (parameter != "only") {
    // Ties go by name: the catalog's order of languages depends on hidden projects too.
    std::sort(choices.begin(), choices.end(), [](const Choice& a, const Choice& b) {
      return a.count != b.count ? a.count > b.count : a.label < b.label;
    });
  }
  http::Pairs changes{{parameter, ""}};
  if (parameter == "project") changes.insert(changes.end(), {{"group", ""}, {"searchall", ""}});
  // Never without a parameter, so each choice can be appended.
  const std::string url = changed_search(visit, changes) + '&' + parameter + '=';

  page.write("<section><h2>{}</h2>", title);
  for (size_t i = 0; i < std::min(choices.size(), most_choices); ++i) {
    if (i == shown_at_first)
      page.write("<details><summary>{} more</summary>", html::format_count(choices.size() - i));
    page.write(R"(<a href="{}{}"><span>{}</span> <small>{}</small></a>)", url,
               http::encode_component(choices[i].value), choices[i].label,
               html::format_count(choices[i].count));
  }
  if (choices.size() > most_choices)
    page.write(R"(<p class="muted">The {} largest are shown.</p>)", most_choices);
  page.write("{}</section>", html::when(choices.size() > shown_at_first, "</details>"));
}

// The subdirectories of the deepest directory that holds every match.
std::vector<Choice> directory_choices(const store::Catalog& catalog,
                                      const std::vector<store::DocumentId>& matches,
                                      std::string_view& parent) {
  const std::string_view first = catalog.path(matches.front());
  const std::string_view last = catalog.path(matches.back());
  const size_t shared =
      std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first - first.begin();
  parent = first.substr(0, first.substr(0, shared).rfind('/') + 1);

  std::vector<Choice> choices;
  for (auto next = matches.begin(); next != matches.end();) {
    const std::string_view path = catalog.path(*next);
    const size_t slash = path.find('/', parent.size());
    if (slash == std::string_view::npos) {
      ++next;
      continue;
    }
    const auto end = std::lower_bound(next + 1, matches.end(), catalog.below(path.substr(0, slash)).end);
    choices.push_back({std::string(path.substr(parent.size(), slash + 1 - parent.size())),
                       std::string(path.substr(0, slash)), static_cast<size_t>(end - next)});
    next = end;
  }
  return choices;
}

// The names that have a count.
template <class Describe>
std::vector<Choice> counted(const std::vector<size_t>& counts, const Describe& describe) {
  std::vector<Choice> choices;
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;
    const auto [label, value] = describe(i);
    choices.push_back({std::string(label), std::string(value), counts[i]});
  }
  return choices;
}

}  // namespace

query::SearchOptions filtered_options(const Visit& visit) {
  const std::string directory = service::normalize_path(visit.request.parameter("dir"));
  const std::string_view language = visit.request.parameter("lang");
  if (directory.empty() && language.empty()) return {};
  const store::Catalog& catalog = visit.session.view().catalog();
  return {.accepts = [&catalog, language, range = catalog.below(directory)](store::DocumentId id) {
    return id >= range.begin && id < range.end && (language.empty() || catalog.language(id) == language);
  }};
}

void write_active_filters(html::Page& page, const Visit& visit) {
  const auto write_filter = [&](std::string_view title, const std::string& name) {
    const std::string_view value = visit.request.parameter(name);
    if (value.empty()) return;
    const lang::Language* language = name == "lang" ? visit.session.languages().find(value) : nullptr;
    const bool has_more = visit.request.all_parameters(name).size() > 1;
    page.write(R"(<a class="chip" href="{}" title="Lift this filter"><span class="muted">{}</span> {}{}</a>)",
               changed_search(visit, {{name, ""}}), title, language != nullptr ? language->title() : value,
               html::when(has_more, ", …"));
  };
  write_filter("Project", "project");
  write_filter("Group", "group");
  write_filter("Directory", "dir");
  write_filter("Language", "lang");
  write_filter("Only", "only");
  write_filter("Copies", "copies");
  for (const std::string_view name : {"dir", "lang", "only", "copies", "sort", "n", "context"}) {
    page.add_to_search_bar(name, visit.request.parameter(name));
  }
}

void write_facets(html::Page& page, const Visit& visit, const syntax::Query& query,
                  const query::Ranking& ranking) {
  const store::Catalog& catalog = visit.session.view().catalog();
  std::vector<store::DocumentId> matches;
  matches.reserve(ranking.total);
  std::vector<size_t> in_project(catalog.projects().size());
  std::vector<size_t> in_language(catalog.languages().size());
  ranking.documents.for_each([&](store::DocumentId id) {
    const store::Document& document = catalog.document(id);
    matches.push_back(id);
    ++in_project[catalog.revision_sets()[document.revision_set].project];
    ++in_language[document.language];
  });
  if (matches.empty()) return;

  const size_t defining = ranking.defining.count();
  write_facet(page, visit, "Role", "only",
              {{"Defines it", "definitions", defining},
               {wanted_terms(query, syntax::Field::defs).empty() ? "Only uses it" : "Only as a local", "uses",
                ranking.total - defining}});
  const std::vector<Choice> projects = counted(in_project, [&](size_t i) {
    const std::string_view name = catalog.projects()[i].name;
    return std::pair(name, name);
  });
  write_facet(page, visit, "Project", "project", projects);
  write_facet(page, visit, "Language", "lang", counted(in_language, [&](size_t i) {
                const std::string_view name = catalog.languages()[i];
                return std::pair(visit.session.languages().named(name).title(), name);
              }));
  if (projects.size() > 1) return;
  std::string_view parent;
  std::vector<Choice> directories = directory_choices(catalog, matches, parent);
  write_facet(page, visit, parent.empty() ? "Directory" : "In " + std::string(parent), "dir",
              std::move(directories));
}

void write_revision_menu(html::Page& page, const Visit& visit,
                         const std::function<std::string(std::string_view revision)>& url_for) {
  const service::Selection selection = visit.selection();
  std::set<std::string_view> names;
  for (const store::Project* project :
       visit.session.view({selection.projects, selection.groups}).projects()) {
    if (project->revisions.size() < 2) continue;
    for (const store::Revision& revision : project->revisions) names.insert(revision.name);
  }
  if (names.empty()) return;
  names.insert("");
  const auto title_of = [](std::string_view name) { return name.empty() ? "default" : name; };
  html::write_menu(page, "Revision", title_of(visit.revision), [&] {
    for (const std::string_view name : names) {
      page.write(R"(<a href="{}"{}>{}</a>)", url_for(name), html::current_if(name == visit.revision),
                 title_of(name));
    }
  });
}

}  // namespace descry::web
