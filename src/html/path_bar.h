// The bar above a file or directory: its path, its revision, and the other views of it.
#pragma once

#include <functional>
#include <string_view>

#include "html/page.h"

namespace descry::html {

enum class Tab { none, source, history, annotate };

struct PathBar {
  Tab current = Tab::source;
  // A commit being shown that is not an indexed revision. The path and the other views then stay at it.
  std::string_view commit;
  // Each writes more into the bar: switchers after the path, and <a> elements after the tabs.
  std::function<void()> write_switchers;
  std::function<void()> write_actions;
};

// For PageOptions::path. It holds the page's <h1>.
void write_path_bar(Page& page, const PathBar& bar = {});

// A drop-down list that needs no script. `write_items` writes its <a> elements.
void write_menu(Page& page, std::string_view name, std::string_view chosen,
                const std::function<void()>& write_items);
// The attribute for the chosen one of several links.
constexpr Markup<> current_if(bool is_current) { return when(is_current, R"( aria-current="true")"); }

// What a revision is called on pages, and in `r=`.
std::string_view title_of(const store::Revision& revision);
std::string_view parameter_of(const store::Project& project, const store::Revision& revision);

// The H, A and D links of a row in a list.
void write_path_links(Page& page, const Links& links, std::string_view path, bool is_directory = false);

// What administrators have said of the path, if anything, to follow its name.
void write_description(Page& page, std::string_view path);

}  // namespace descry::html
