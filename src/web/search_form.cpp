#include "web/search_form.h"

#include <algorithm>
#include <set>

#include "html/format.h"
#include "web/search_request.h"

namespace descry::web {
namespace {

using html::when;

void write_type_menu(html::Page& page, std::string_view chosen) {
  page.write(R"(<select id="type" name="type" form="search-form"><option value="">Any</option>)");
  bool is_listed = chosen.empty();
  for (const lang::Language* language : page.session().languages().by_title()) {
    is_listed |= language->name() == chosen;
    page.write(R"(<option value="{}"{}>{}</option>)", language->name(),
               when(language->name() == chosen, " selected"), language->title());
  }
  if (!is_listed) page.write(R"(<option value="{}" selected>{}</option>)", chosen, chosen);
  page.write("</select>");
}

void write_fields(html::Page& page, bool is_open) {
  const syntax::Input input = read_input(page.request());
  const std::string_view focused = page.request().parameter("si");
  is_open |= std::any_of(box_fields.begin(), box_fields.end(), [&](const BoxField& field) {
    return !input.text_of(field.box).empty() || syntax::name_of(field.box) == focused;
  });
  page.write(R"(<details class="fields"{}><summary>Fields</summary><div>)", when(is_open, " open"));
  for (const BoxField& field : box_fields) {
    const std::string_view name = syntax::name_of(field.box);
    page.write(R"(<div><label for="{}">{}</label>)", name, field.label);
    if (field.box == syntax::Box::type) {
      write_type_menu(page, input.type);
    } else {
      page.write(
          R"(<input id="{}" name="{}" value="{}" form="search-form" data-completes autocomplete="off" )"
          R"(autocapitalize="off" spellcheck="false"{}>)",
          name, name, input.text_of(field.box), when(name == focused, " autofocus"));
    }
    page.write("</div>");
  }
  page.write("</div></details>");
}

void write_project_options(html::Page& page, const std::vector<service::Group>& groups,
                           const std::set<std::string_view>& chosen) {
  std::set<const store::Project*> listed;
  const auto write_options = [&](const std::vector<const store::Project*>& projects, bool only_unlisted) {
    for (const store::Project* project : projects) {
      if (!listed.insert(project).second && only_unlisted) continue;
      page.write(R"(<option value="{}"{}>{}</option>)", project->name,
                 when(chosen.contains(project->name), " selected"), project->name);
    }
  };
  for (const service::Group& group : groups) {
    page.write(R"(<optgroup label="{}">)", group.name);
    write_options(group.projects, false);
    page.write("</optgroup>");
  }
  const std::vector<const store::Project*> all = page.session().view().projects();
  const bool has_others = !groups.empty() && listed.size() < all.size();
  if (has_others) page.write(R"(<optgroup label="Other" class="ungrouped">)");
  write_options(all, true);
  if (has_others) page.write("</optgroup>");
}

void write_project_picker(html::Page& page, const service::Selection& selection) {
  const std::vector<const store::Project*> all = page.session().view().projects();
  if (all.size() == 1 && all[0]->path.empty()) return;
  std::set<std::string_view> chosen;
  if (!selection.projects.empty() || !selection.groups.empty()) {
    for (const store::Project* project :
         page.session().view({selection.projects, selection.groups}).projects()) {
      chosen.insert(project->name);
    }
  }
  const std::string summary = chosen.empty()       ? "all"
                              : chosen.size() == 1 ? std::string(*chosen.begin())
                                                   : html::format_count(chosen.size());
  page.write(
      R"(<details class="menu picker"><summary><span class="muted">Projects</span> <span>{}</span></summary>)"
      R"(<div class="items"><input class="scripted" type="search" placeholder="Filter" )"
      R"(aria-label="Filter projects and groups">)"
      R"(<select id="project" name="project" form="search-form" multiple size="12" aria-label="Projects">)",
      summary);
  write_project_options(page, page.session().groups(), chosen);
  page.write(R"(</select><p class="actions scripted"><button class="button" value="all">Select all</button>)"
             R"(<button class="button" value="invert">Invert</button>)"
             R"(<button class="button" value="clear">Clear</button></p></div></details>)");
}

}  // namespace

void write_search_form(html::Page& page, const service::Selection& selection, bool is_open) {
  if (html::is_part(page.request())) return;
  page.write(R"(<div class="search-options">)");
  write_project_picker(page, selection);
  write_fields(page, is_open);
  page.write("</div>");
}

}  // namespace descry::web
