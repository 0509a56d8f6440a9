// /xref of a file, and the links that lead on from it.
#include "base/parallel.h"
#include "base/text.h"
#include "base/unicode.h"
#include "base/vector_kernels.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "html/source_view.h"
#include "service/files.h"
#include "web/preview.h"
#include "web/siblings.h"
#include "web/visit.h"

namespace descry::web {
namespace {

bool has_source(const service::File& file) {
  const store::Blob* blob = file.blob();
  return blob != nullptr && blob->form != ContentForm::binary && blob->text_size <= html::largest_shown_text;
}

// OpenGrok's `mo` counts characters from the start of the text.
uint32_t line_at(std::string_view text, size_t characters) {
  size_t offset = 0;
  for (; characters > 0 && offset < text.size(); --characters) offset += character_at(text, offset).size;
  return count_newlines(text.substr(0, offset)) + 1;
}

void write_bar(html::Page& page, const Visit& visit, const service::File& file, bool shows_preview) {
  const std::vector<service::File> versions = versions_in_projects(visit.session, file);
  const auto write_actions = [&] {
    if (visit.site.has_history && (versions.size() > 1 || file.project().revisions.size() > 1)) {
      page.write(R"(<a href="{}">Compare</a>)", visit.links.to_path("diff", visit.path));
    }
    if (has_preview(file) && has_source(file)) {
      page.write(R"(<a href="{}"{}>Rendered</a>)",
                 visit.links.to_path("xref", visit.path, {{"view", "rendered"}}),
                 html::current_if(shows_preview));
    }
    if (shows_preview || !has_source(file)) return;
    page.write(
        R"-(<noscript><a href="{}">Link every name</a></noscript>)-"
        R"-(<a href="{}" data-panel title="The files that include or import this one">Included by</a>)-"
        R"-(<a href="{}" data-key="y" data-keeps-line data-permalink title="Copy a lasting link (y)">Permalink</a>)-"
        R"-(<a href="{}" data-key="e" data-editor title="Open in your editor (e)">Edit</a>)-",
        visit.links.to_path("xref", visit.path, {{"view", "links"}}),
        visit.links.to_path("includers", visit.path), visit.links.to_path("permalink", visit.path),
        visit.links.to_path("edit", visit.path));
  };
  html::write_path_bar(page,
                       {.current = shows_preview && has_source(file) ? html::Tab::none : html::Tab::source,
                        .write_switchers = [&] { write_sibling_switcher(page, file, versions); },
                        .write_actions = write_actions});
}

void write_link(html::Page& page, const Visit& visit, const service::File& link) {
  const std::string target = (fs::path(directory_of(link.path())) / link.note()).lexically_normal().string();
  const bool is_known =
      !target.starts_with('/') && (service::find_file(visit.session, target, visit.revision) ||
                                   service::is_directory(visit.session, target, visit.revision));
  if (is_known) {
    page.write(R"(<p>A symbolic link to <a href="{}">{}</a>.</p>)", visit.links.file(target), link.note());
  } else {
    page.write("<p>A symbolic link to <code>{}</code>.</p>", link.note());
  }
}

void write_why_not_shown(html::Page& page, const Visit& visit, const service::File& file) {
  page.write(R"(<div class="notice">)");
  if (file.document().kind == store::DocumentKind::link) {
    write_link(page, visit, file);
  } else if (file.blob() == nullptr) {
    page.write("<p>This was not indexed: {}.</p>", file.note());
  } else {
    page.write(R"(<p>{}</p><p><a class="button" href="{}">Download {}</a></p>)",
               file.blob()->form == ContentForm::binary ? "This is a binary file."
                                                        : "This file is searched, but is too large to show.",
               visit.links.to_path("download", visit.path), html::format_size(file.document().size));
  }
  page.write("</div>");
}

http::Response source_page(const Visit& visit, const service::File& file) {
  std::string text;
  if (visit.request.has_parameter("mo")) {
    text = file.text();
    return http::redirect(visit.links.file(visit.path, line_at(text, visit.number("mo", 0, text.size()))));
  }
  std::vector<lang::Definition> definitions;
  run_both(file.blob()->text_size, [&] { text = file.text(); }, [&] { definitions = file.definitions(); });
  html::Page page = visit.path_page(false, html::Layout::workspace);
  write_bar(page, visit, file, false);
  if (file.blob()->form == ContentForm::rendered) {
    page.write(R"(<p class="banner">This is the text that was found inside the file.</p>)");
  }
  if (!file.note().empty()) page.write(R"(<p class="banner" data-level="warning">{}</p>)", file.note());
  html::write_source_view(page, {.text = text,
                                 .language = file.language(),
                                 .definitions = definitions,
                                 .is_indexed = true,
                                 .links_every_name = visit.request.parameter("view") == "links"});
  return page.finish();
}

// An indexed revision knows its commit; for files on disk, version control may.
std::string commit_of(const Visit& visit, const service::File& file) {
  for (const store::Revision& revision : file.project().revisions) {
    const bool is_chosen =
        revision.name == visit.revision || html::parameter_of(file.project(), revision) == visit.revision;
    if (is_chosen && !revision.name.empty()) return revision.commit;
  }
  return visit.site.commit_of ? visit.site.commit_of(visit.session, file.path()) : "";
}

}  // namespace

http::Response xref_page(const Visit& visit) {
  if (!service::find_file(visit.session, visit.path, visit.revision) &&
      (visit.path.empty() || service::is_directory(visit.session, visit.path, visit.revision))) {
    return visit.request.path.ends_with('/') ? directory_page(visit)
                                             : http::redirect(visit.links.directory(visit.path));
  }
  const service::File file = service::open_file(visit.session, visit.path, visit.revision);
  const bool is_picture =
      has_preview(file) && file.blob()->form != ContentForm::text && !image_type_of(visit.path).empty();
  const bool shows_preview =
      is_picture || (has_preview(file) && visit.request.parameter("view") == "rendered");
  if (has_source(file) && !shows_preview) return source_page(visit, file);

  html::Page page = visit.path_page();
  write_bar(page, visit, file, shows_preview);
  page.write(R"(<div class="content">)");
  if (shows_preview) {
    write_preview(page, file);
  } else {
    write_why_not_shown(page, visit, file);
  }
  page.write("</div>");
  return page.finish();
}

http::Response permalink(const Visit& visit) {
  const std::string commit = commit_of(visit, service::open_file(visit.session, visit.path, visit.revision));
  std::string url = (commit.empty() ? visit.links : visit.links.at(commit)).file(visit.path);
  return html::is_part(visit.request) ? http::plain_text(std::move(url)) : http::redirect(std::move(url));
}

}  // namespace descry::web
