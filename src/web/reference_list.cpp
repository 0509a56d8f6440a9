#include "web/reference_list.h"

#include "html/format.h"
#include "web/hit_lines.h"

namespace descry::web {
namespace {

// The uses as a search would give them. Each line is coloured by itself, which is right for code.
query::FileHit as_hit(const navigation::FunctionUses& function, const lang::Language& language) {
  query::FileHit hit;
  for (const navigation::Use& use : function.uses) {
    if (hit.lines.empty() || hit.lines.back().number != use.line || hit.lines.back().text != use.text) {
      hit.lines.push_back(
          {.number = use.line, .text = use.text, .tokens = lang::tokenize(language, use.text)});
    }
    std::vector<Range>& matches = hit.lines.back().matches;
    if (matches.empty() || matches.back().end <= use.match.begin) matches.push_back(use.match);
  }
  return hit;
}

size_t count_exact(const navigation::FileUses& file, bool is_exact) {
  size_t count = 0;
  for (const navigation::FunctionUses& function : file.functions) {
    for (const navigation::Use& use : function.uses) count += use.is_exact == is_exact ? 1 : 0;
  }
  return count;
}

void write_file_uses(html::Page& page, const navigation::FileUses& file) {
  const std::string url = page.links().file(file.path);
  const lang::Language& language = page.session().languages().detect(file.path, "");
  page.write(R"(<div class="uses"><a class="place" href="{}">{})", url, file.path);
  write_exact_mark(page, count_exact(file, false) == 0);
  page.write("</a>");
  for (const navigation::FunctionUses& function : file.functions) {
    page.write("<div>");
    if (!function.function.empty()) {
      page.write(R"(<a class="scope" href="{}#{}" title="{}">{}</a>)", url, function.function_line,
                 function.function, function.function);
    }
    page.write(R"(<code class="con">)");
    write_hit_lines(page, url, as_hit(function, language), false);
    page.write("</code></div>");
  }
  page.write("</div>");
}

}  // namespace

void write_exact_mark(html::Page& page, bool is_exact) {
  if (is_exact) page.write(R"( <span class="badge" title="A compiler confirms this">exact</span>)");
}

void write_uses(html::Page& page, std::string_view title, const navigation::UseList& uses) {
  if (uses.count == 0) return;
  page.write(R"(<details class="role" open><summary>{} <small>{} in {})", title,
             html::format_count(uses.count), html::format_count(uses.files.size(), "file"));
  size_t exact = 0;
  for (const navigation::FileUses& file : uses.files) exact += count_exact(file, true);
  if (exact > 0) page.write(", {} exact", html::format_count(exact));
  page.write("</small></summary>");
  for (const navigation::FileUses& file : uses.files) write_file_uses(page, file);
  page.write("</details>");
}

void write_references(html::Page& page, const navigation::References& references,
                      std::string_view search_url) {
  if (references.files_left_out > 0) {
    page.write(
        R"(<p class="banner" data-level="warning">This leaves out {} with the name. <a href="{}">Search them all</a></p>)",
        html::format_count(references.files_left_out, "file"), search_url);
  }
  write_uses(page, "Definitions", references.definitions);
  write_uses(page, "Declarations", references.declarations);
  write_uses(page, "Calls", references.calls);
  write_uses(page, "Other uses", references.others);
  if (references.definitions.count + references.declarations.count + references.calls.count +
          references.others.count ==
      0) {
    page.write(R"(<p class="notice">No code uses this name.</p>)");
  }
}

}  // namespace descry::web
