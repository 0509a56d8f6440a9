#include "web/relations.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "html/format.h"
#include "web/reference_list.h"
#include "web/symbol_links.h"

namespace descry::web {
namespace {

using navigation::TreeNode;

constexpr size_t deepest_tree = 6;
constexpr size_t most_sites = 8;

// The diagram's measures, in its own units.
constexpr size_t most_boxes = 7;
constexpr size_t longest_label = 24;
constexpr size_t box_width = 190;
constexpr size_t box_height = 22;
constexpr size_t column_width = 230;
constexpr size_t row_height = 30;

// The places of the calls, which lie in the caller's file.
void write_sites(html::Page& page, const TreeNode& parent, const TreeNode& node, const RelationView& view) {
  const TreeNode& caller = view.relation == navigation::Relation::callers ? node : parent;
  for (size_t i = 0; i < std::min(node.sites.size(), most_sites); ++i) {
    const navigation::Use& site = node.sites[i];
    page.write(R"( <a class="badge" href="{}" title="{}">{}</a>)",
               page.links().file(caller.symbol.position.path, site.line), site.text, site.line);
  }
  if (node.sites.size() > most_sites)
    page.write(" <small>and {} more</small>", node.sites.size() - most_sites);
}

void write_children(html::Page& page, const TreeNode& parent, const RelationView& view) {
  if (parent.children.empty()) page.write(R"(<p class="muted">None found.</p>)");
  for (const TreeNode& node : parent.children) {
    const std::string url = symbol_url(page.links(), node.symbol, view.name);
    const std::string name = navigation::qualified_name(node.symbol);
    page.write(R"(<div class="node"><p><a class="code" href="{}" title="{}">{}</a> <small>{}</small>)",
               source_url(page.links(), node.symbol), node.symbol.text, name,
               file_name_of(node.symbol.position.path));
    write_sites(page, parent, node, view);
    write_exact_mark(page, node.is_exact());
    if (node.is_expanded && node.children.empty() && !node.has_more) {
      page.write("</p></div>");
      continue;
    }
    if (node.is_expanded) {
      page.write(R"(</p><details open><summary aria-label="{} of {}"></summary><div>)", view.title, name);
      write_children(page, node, view);
    } else {
      page.write(
          R"(</p><details data-branch="{}"><summary aria-label="{} of {}"></summary><div><a href="{}">Show</a>)",
          url, view.title, name, url);
    }
    page.write("</div></details></div>");
  }
  if (parent.has_more) page.write(R"(<p class="muted">There are more; its references list them.</p>)");
}

std::string label_of(const navigation::Symbol& symbol) {
  std::string label = navigation::qualified_name(symbol);
  if (label.size() > longest_label) label = symbol.name;
  if (label.size() <= longest_label) return label;
  size_t size = longest_label - 1;
  while (size > 0 && is_continuation(label[size])) --size;
  return label.substr(0, size) + "…";
}

void write_box(html::Page& page, const navigation::Symbol& symbol, std::string_view view, size_t column,
               size_t middle) {
  const size_t left = column * column_width + 1;
  page.write(
      R"(<a href="{}" data-panel{}><title>{}</title><rect x="{}" y="{}" width="{}" height="{}" rx="5"/>)"
      R"(<text x="{}" y="{}">{}</text></a>)",
      symbol_url(page.links(), symbol, view), html::when(column == 1, R"( class="centre")"),
      navigation::qualified_name(symbol), left, middle - box_height / 2, box_width, box_height,
      left + box_width / 2, middle + 4, label_of(symbol));
}

// One side of the diagram. Arrows run from left to right.
void write_side(html::Page& page, const TreeNode& root, std::string_view view, size_t column, size_t height) {
  const size_t rows = std::min(root.children.size(), most_boxes);
  const size_t start = (column == 0 ? 0 : column_width) + box_width + 1;
  const size_t end = start + column_width - box_width;
  for (size_t row = 0; row < rows; ++row) {
    const size_t middle = (height - rows * row_height) / 2 + row * row_height + row_height / 2;
    const size_t from = column == 0 ? middle : height / 2;
    const size_t to = column == 0 ? height / 2 : middle;
    const size_t bend = (start + end) / 2;
    page.write(R"(<path d="M{} {}C{} {} {} {} {} {}m-5-3 5 3-5 3"/>)", start, from, bend, from, bend - 6, to,
               end, to);
    if (row + 1 == most_boxes && root.children.size() > most_boxes) {
      page.write(R"(<text x="{}" y="{}">{}{} more</text>)", column * column_width + box_width / 2, middle + 4,
                 html::when(root.has_more, "over "), html::format_count(root.children.size() - row));
    } else {
      write_box(page, root.children[row].symbol, view, column, middle);
    }
  }
}

void write_diagram(html::Page& page, const TreeNode& inward, const TreeNode& outward, std::string_view view) {
  const size_t rows = std::min(std::max(inward.children.size(), outward.children.size()), most_boxes);
  if (rows == 0) return;
  const size_t height = rows * row_height;
  page.write(R"(<svg class="diagram" viewBox="0 0 {} {}" role="group" aria-label="Its neighbours">)",
             2 * column_width + box_width + 2, height);
  write_side(page, inward, view, 0, height);
  write_box(page, inward.symbol, view, 1, height / 2);
  write_side(page, outward, view, 2, height);
  page.write("</svg>");
}

}  // namespace

std::span<const RelationView> views_for(lang::Kind kind) {
  using enum lang::Kind;
  if (lang::is_callable(kind) || kind == macro || kind == declaration)
    return std::span(relation_views).first(2);
  if (kind == class_ || kind == struct_ || kind == interface) return std::span(relation_views).last(2);
  return {};
}

void write_relation(html::Page& page, const Visit& visit, const navigation::Symbol& symbol,
                    const RelationView& view) {
  const size_t depth = std::max<size_t>(1, visit.number("depth", 1, deepest_tree));
  const TreeNode tree = navigation::find_related(visit.session, symbol, view.relation, {.depth = depth});
  if (visit.request.parameter("part") == "branch") {
    write_children(page, tree, view);
    return;
  }
  const std::span<const RelationView> pair = views_for(symbol.kind);
  const bool is_inward = view.relation == pair[0].relation;
  const TreeNode opposite = navigation::find_related(visit.session, symbol, pair[is_inward ? 1 : 0].relation);
  page.write(R"(<div class="relation"><div class="nodes">)");
  write_children(page, tree, view);
  page.write("</div>");
  write_diagram(page, is_inward ? tree : opposite, is_inward ? opposite : tree, view.name);
  page.write("</div>");
}

}  // namespace descry::web
