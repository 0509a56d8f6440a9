// The tree beside a source page. It follows every page view, so unlike a listing it adds up nothing.
#include "base/text.h"
#include "html/path_bar.h"
#include "service/files.h"
#include "web/visit.h"

namespace descry::web {
namespace {

struct Children {
  std::vector<std::string_view> directories;
  std::vector<std::string_view> files;
};

Children children_of(const store::View& view, std::string_view directory) {
  Children children;
  const Range documents = view.catalog().below(directory);
  for (store::DocumentId id = documents.begin; id < documents.end; ++id) {
    if (!view.contains(id)) continue;
    const std::string_view path = view.catalog().path(id);
    const size_t slash = path.find('/', directory.size() + 1);
    if (slash == std::string_view::npos) {
      children.files.push_back(path);
    } else {
      children.directories.push_back(path.substr(0, slash));
      id = view.catalog().below(children.directories.back()).end - 1;
    }
  }
  return children;
}

// Directories on the way to the open file, and lone ones, come expanded. The script fetches the others.
void write_branch(html::Writer& out, const Visit& visit, const store::View& view,
                  std::string_view directory) {
  const std::string_view open = visit.request.parameter("open");
  const Children children = children_of(view, directory);
  const bool is_lone = children.directories.size() == 1 && children.files.empty();
  for (const std::string_view path : children.directories) {
    if (is_lone || open.starts_with(std::string(path) + '/')) {
      out.write("<details open><summary>{}</summary><div>", file_name_of(path));
      write_branch(out, visit, view, path);
      out.write("</div></details>");
    } else {
      out.write(R"(<details data-branch="{}"><summary>{}</summary><div></div></details>)",
                visit.links.to_path("tree", path), file_name_of(path));
    }
  }
  for (const std::string_view path : children.files) {
    out.write(R"(<a class="leaf" href="{}"{}>{}</a>)", visit.links.file(path), html::current_if(path == open),
              file_name_of(path));
  }
}

}  // namespace

http::Response tree_branch(const Visit& visit) {
  if (!service::is_directory(visit.session, visit.path, visit.revision)) {
    throw Error(ErrorKind::not_found, "there is no such directory in the index");
  }
  html::Writer out;
  write_branch(out, visit, visit.session.view().at_revision(visit.revision), visit.path);
  return html::html_response(out.take());
}

}  // namespace descry::web
