#include "web/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "base/error.h"
#include "base/file.h"
#include "base/unicode.h"
#include "service/files.h"

namespace descry::web {
namespace {

template <auto release>
struct Release {
  void operator()(auto* pointer) const { release(pointer); }
};

void release_memory(void* memory) { std::free(memory); }

// Listed first and changed afterwards, because an iterator does not survive changes to its tree.
std::vector<cmark_node*> nodes_of(cmark_node* root) {
  std::vector<cmark_node*> nodes;
  const std::unique_ptr<cmark_iter, Release<cmark_iter_free>> iterator(cmark_iter_new(root));
  for (cmark_event_type event{}; (event = cmark_iter_next(iterator.get())) != CMARK_EVENT_DONE;) {
    if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(iterator.get()));
  }
  return nodes;
}

// Whether a URL has a scheme or a host.
bool is_external(std::string_view url) {
  const size_t mark = url.find_first_of(":/?#");
  return url.starts_with("//") || (mark != std::string_view::npos && url[mark] == ':');
}

// The path in the source tree that a URL without scheme or host leads to. It cannot climb out of the tree.
std::string target_of(std::string_view url, MarkdownPlace place) {
  std::string written(url.substr(0, url.find_first_of("?#")));
  try {
    written = http::decode_path(written);
  } catch (const Error&) {
    written = url.substr(0, url.find_first_of("?#"));  // A % that starts no escape is part of the name.
  }
  const std::string from(written.starts_with('/') ? place.top : place.directory);
  return service::normalize_path(fs::path("/" + from + "/" + written).lexically_normal().string());
}

void redirect_link(cmark_node* link, const html::Links& links, MarkdownPlace place) {
  const std::string_view url = cmark_node_get_url(link);
  if (is_external(url) || url.starts_with('#')) return;
  std::string target = links.to_path("xref", target_of(url, place), {{"view", "rendered"}});
  target += url.substr(std::min(url.find('#'), url.size()));
  cmark_node_set_url(link, target.c_str());
}

// An image on another host gives way to its description, which links to it unless it is inside a link
// already.
void redirect_image(cmark_node* image, const html::Links& links, MarkdownPlace place) {
  const std::string url = cmark_node_get_url(image);
  if (!is_external(url)) {
    cmark_node_set_url(image, links.to_path("image", target_of(url, place)).c_str());
    return;
  }
  const bool is_in_link = cmark_node_get_type(cmark_node_parent(image)) == CMARK_NODE_LINK;
  cmark_node* stand_in = cmark_node_new(is_in_link ? CMARK_NODE_EMPH : CMARK_NODE_LINK);
  cmark_node_set_url(stand_in, url.c_str());
  if (cmark_node_first_child(image) == nullptr) {
    cmark_node* description = cmark_node_new(CMARK_NODE_TEXT);
    cmark_node_set_literal(description, "image");
    cmark_node_append_child(stand_in, description);
  }
  while (cmark_node* child = cmark_node_first_child(image)) cmark_node_append_child(stand_in, child);
  cmark_node_replace(image, stand_in);
  cmark_node_free(image);
}

// Anchored as GitHub does it, so that a document's table of contents works.
void anchor_heading(cmark_node* heading) {
  std::string name;
  for (cmark_node* node : nodes_of(heading)) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type != CMARK_NODE_TEXT && type != CMARK_NODE_CODE) continue;
    for (const char byte : fold_case(cmark_node_get_literal(node))) {
      if (byte == ' ') name += '-';
      if (is_ascii_word(byte) || byte == '-' || !is_ascii(byte)) name += byte;
    }
  }
  html::Writer anchor;
  anchor.write(R"(<a name="{}"></a>)", name);
  cmark_node* node = cmark_node_new(CMARK_NODE_CUSTOM_INLINE);
  cmark_node_set_on_enter(node, anchor.take().c_str());
  cmark_node_prepend_child(heading, node);
}

// The library gives a task's checkbox no name for screen readers. Text cannot imitate it, as "<" is escaped.
void write_with_labelled_tasks(html::Writer& out, std::string_view html) {
  constexpr std::string_view checkbox = "<input ";
  for (size_t place = 0; (place = html.find(checkbox)) != std::string_view::npos;) {
    out.trusted(html.substr(0, place));
    out.write(R"(<input aria-label="Done" )");
    html.remove_prefix(place + checkbox.size());
  }
  out.trusted(html);
}

}  // namespace

void write_markdown(html::Writer& out, std::string_view text, const html::Links& links, MarkdownPlace place) {
  // The library keeps its extensions' special characters in a table that every parser changes.
  static std::mutex library;
  const std::scoped_lock lock(library);
  cmark_gfm_core_extensions_ensure_registered();

  const std::unique_ptr<cmark_parser, Release<cmark_parser_free>> parser(cmark_parser_new(CMARK_OPT_DEFAULT));
  for (const char* name : {"table", "strikethrough", "autolink", "tasklist"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  }
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const std::unique_ptr<cmark_node, Release<cmark_node_free>> document(cmark_parser_finish(parser.get()));
  for (cmark_node* node : nodes_of(document.get())) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_LINK) redirect_link(node, links, place);
    if (type == CMARK_NODE_IMAGE) redirect_image(node, links, place);
    if (type == CMARK_NODE_HEADING) anchor_heading(node);
  }
  // Without CMARK_OPT_UNSAFE, this leaves out raw HTML and dangerous URLs.
  const std::unique_ptr<char, Release<release_memory>> rendered(
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser.get())));
  out.write(R"(<div class="markdown">)");
  write_with_labelled_tasks(out, rendered.get());
  out.write("</div>");
}

}  // namespace descry::web
