#include "html/outline.h"

#include <algorithm>
#include <vector>

namespace descry::html {
namespace {

// The stylesheet gives a full group's height, so that groups off the screen need no layout.
constexpr size_t entries_per_group = 100;
constexpr size_t deepest_indent = 3;

void write_entry(Writer& out, const lang::Definition& definition, size_t depth, bool names_container) {
  out.write(R"(<a href="#{}" class="{}" title="{}")", definition.line, class_of(definition.kind),
            lang::name_of(definition.kind));
  if (depth > 0) out.write(R"( data-depth="{}")", std::min(depth, deepest_indent));
  if (definition.end_line > definition.line) out.write(R"( data-end="{}")", definition.end_line);
  out.write(">{}", definition.name);
  if (lang::is_callable(definition.kind) && !definition.signature.empty()) {
    out.write(R"(<span class="scope-signature">{}</span>)", definition.signature);
  }
  if (names_container) out.write("<small>{}</small>", definition.container);
  out.write("</a>");
}

}  // namespace

std::string_view class_of(lang::Kind kind) {
  using enum lang::Kind;
  switch (kind) {
    case function: return "xf";
    case method: return "xmt";
    case class_: return "xc";
    case struct_:
    case union_: return "xs";
    case interface: return "xi";
    case enum_: return "xe";
    case enumerator: return "xer";
    case typedef_: return "xt";
    case namespace_: return "xn";
    case module: return "xp";
    case macro: return "xm";
    case member: return "xmb";
    case local: return "xl";
    case argument: return "xa";
    case label:
    case target:
    case section: return "xlbl";
    case declaration: return "xd";
    default: return "xv";
  }
}

void write_outline(Writer& out, std::span<const lang::Definition> definitions) {
  std::vector<const lang::Definition*> open;
  size_t count = 0;
  for (const lang::Definition& definition : definitions) {
    if (lang::is_local(definition.kind)) continue;
    if (count == 0) {
      out.write(
          R"(<nav class="pane outline" aria-label="Outline"><input class="scripted" type="search" )"
          R"(placeholder="Filter the outline" aria-label="Filter the outline"><div class="entries"><div>)");
    } else if (count % entries_per_group == 0) {
      out.write("</div><div>");
    }
    ++count;
    while (!open.empty() && open.back()->end_line < definition.line) open.pop_back();
    const bool is_inside_container = !open.empty() && open.back()->name == definition.container;
    write_entry(out, definition, open.size(), !definition.container.empty() && !is_inside_container);
    if (definition.end_line > definition.line) open.push_back(&definition);
  }
  if (count > 0) out.write("</div></div></nav>");
}

}  // namespace descry::html
