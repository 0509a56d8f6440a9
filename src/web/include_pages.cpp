// From an include to its file, and from a file to those that include it.
#include "base/text.h"
#include "html/format.h"
#include "web/reference_list.h"
#include "web/visit.h"

namespace descry::web {

http::Response go_to_include(const Visit& visit) {
  std::string_view target = visit.request.parameter("target");
  const std::vector<std::string> files =
      navigation::resolve_include(visit.session, visit.path, visit.revision, target);
  if (files.size() == 1) return http::redirect(visit.links.file(files[0]));

  html::Page page = visit.page(std::string(target));
  page.write(R"(<div class="content"><h1><code>{}</code></h1><p>{}</p><div class="choices">)", target,
             files.empty() ? "No indexed file has this path."
                           : "It may be any of these files; the likeliest is first.");
  for (const std::string& file : files) page.write(R"(<a href="{}">{}</a>)", visit.links.file(file), file);
  target = target.substr(0, target.find_last_not_of("\">") + 1);
  const std::string_view name = target.substr(target.find_last_of("\"</") + 1);
  page.write(R"(</div><p><a class="button" href="{}">Find files called {}</a></p></div>)",
             visit.links.to("find/file", {{"text", std::string(name)}}), name);
  return page.finish();
}

http::Response includers_page(const Visit& visit) {
  const navigation::References includers =
      navigation::find_includers(visit.session, visit.path, visit.revision);
  html::Page page = visit.page("Included by · " + visit.path);
  page.write(R"(<div class="path-bar"><h1><a href="{}">{}</a></h1></div><div class="findings">)",
             visit.links.file(visit.path), visit.path);
  if (includers.files_left_out > 0) {
    page.write(R"(<p class="banner" data-level="warning">This leaves out {} that may include it.</p>)",
               html::format_count(includers.files_left_out, "file"));
  }
  write_uses(page, "Included by", includers.others);
  if (includers.others.count == 0)
    page.write(R"(<p class="notice">No file includes or imports this one.</p>)");
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::web
