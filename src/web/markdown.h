// GitHub's Markdown as safe HTML: raw HTML and script links are dropped, and nothing loads from another host.
#pragma once

#include <cstddef>
#include <string_view>

#include "html/links.h"
#include "html/writer.h"

namespace descry::web {

// Larger documents are shown as source, because some constructs cost the parser more than linear time.
constexpr size_t largest_markdown = size_t{256} << 10;

// Where the document's links start from: "a.md" from its directory, and "/a.md" from its project's top.
struct MarkdownPlace {
  std::string_view directory;
  std::string_view top;
};

void write_markdown(html::Writer& out, std::string_view text, const html::Links& links,
                    MarkdownPlace place = {});

}  // namespace descry::web
