// A whole text, highlighted, with numbered lines and an outline.
//
// Plain identifiers get no element: the script finds the word under the pointer. Lines come in chunks that
// the browser lays out only when they are near the screen, though its own find still sees them all.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "html/page.h"
#include "lang/definition.h"
#include "lang/language.h"

namespace descry::html {

// A browser gives up on the page of a larger text.
constexpr size_t largest_shown_text = size_t{32} << 20;

struct Source {
  std::string_view text;  // UTF-8 with "\n" line ends.
  const lang::Language& language;
  std::span<const lang::Definition> definitions;  // In order of place; may be empty.
  // Whether this is the indexed text of the page's path and revision, so that a place in it can be resolved.
  // Otherwise names are looked up by spelling alone.
  bool is_indexed = false;
  // Makes every identifier a link, for browsers without JavaScript.
  bool links_every_name = false;
  // Writes inline elements before a line's number. Give them one width, `user-select: none` and no newline.
  std::function<void(Writer&, uint32_t line)> gutter;
};

// Fills the rest of a page that has Layout::workspace.
void write_source_view(Page& page, const Source& source);

}  // namespace descry::html
