// /diff: any two versions, of one path or of two.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/unicode.h"
#include "history/diff.h"
#include "history_pages/commit_parts.h"
#include "history_pages/diff_table.h"
#include "history_pages/visit.h"
#include "html/path_bar.h"
#include "service/files.h"
#include "web/siblings.h"
#include "web/web.h"

namespace descry::history_pages {
namespace {

constexpr uint32_t usual_context = 8;

struct Format {
  std::string_view letter;  // OpenGrok goes by the first letter of `format`.
  std::string_view title;
  std::optional<DiffLayout> layout;  // None for plain text.
};

constexpr std::array<Format, 6> formats{{{"s", "Side by side", DiffLayout::side_by_side},
                                         {"u", "Unified", DiffLayout::unified},
                                         {"o", "Old", DiffLayout::old_side},
                                         {"n", "New", DiffLayout::new_side},
                                         {"p", "Patch", std::nullopt},
                                         {"t", "Classic diff", std::nullopt}}};

const Format& format_of(const Visit& visit) {
  for (const Format& format : formats) {
    if (fold_case(visit.request.parameter("format")).starts_with(format.letter)) return format;
  }
  return formats.front();
}

// "/PATH@REVISION", or a revision of the page's own path.
history::Version read_side(const Visit& visit, std::string_view name) {
  const std::string_view side = visit.request.parameter(name);
  if (side.empty())
    throw Error(ErrorKind::invalid_input, "a diff needs both r1 and r2, each like /PATH@REVISION");
  const size_t at = side.rfind('@');
  if (at == std::string_view::npos) {
    return side.starts_with('/') ? history::read(visit.session, side, "")
                                 : history::read(visit.session, visit.path, side);
  }
  return history::read(visit.session, side.substr(0, at), side.substr(at + 1));
}

std::string_view name_of(const history::Version& version) {
  return version.revision.empty() ? "current" : vcs::abbreviate(version.revision);
}

// It is made from the bytes, and names files from the project's top, so that it applies to a checkout.
std::string patch_for(const Visit& visit, const history::Version& before, const history::Version& after,
                      bool is_unified) {
  if (before.form == ContentForm::binary || after.form == ContentForm::binary) {
    return before.bytes == after.bytes ? "" : "Binary files differ\n";
  }
  const auto is_plain = [](const history::Version& version) {
    return version.form == ContentForm::text && version.bytes.find('\0') == std::string::npos;
  };
  const auto path_of = [&](const history::Version& version) {
    const std::string& top = visit.session.project_of(version.path)->path;
    return version.path.substr(top.empty() ? 0 : top.size() + 1);
  };
  const history::Diff diff = is_plain(before) && is_plain(after) ? history::compare(before.bytes, after.bytes)
                                                                 : history::compare(before.text, after.text);
  return is_unified ? unified_patch(diff, path_of(before), path_of(after)) : classic_patch(diff);
}

void write_choice(html::Page& page, const service::File& file, const service::File& other,
                  std::string_view revision, std::string_view title) {
  if (web::has_same_content(file, other)) {
    page.write("<li>{} <small>identical</small></li>", title);
    return;
  }
  page.write(R"(<li><a href="{}">{}</a></li>)",
             page.links().to_path("diff", file.path(),
                                  {{"r1", side_parameter(other.path(), revision)},
                                   {"r2", side_parameter(file.path(), page.links().revision())}}),
             title);
}

// With no sides given, it offers the same file in the other indexed revisions and projects.
http::Response chooser_page(const Visit& visit) {
  const service::File file = service::open_file(visit.session, visit.path, visit.revision);
  html::Page page = visit.titled_page("Compare", false);
  html::write_path_bar(page, {.current = html::Tab::none});
  page.write(R"(<div class="content"><h2>Compare with</h2><ul class="changes sides-to-choose">)");
  for (const store::Revision& revision : file.project().revisions) {
    const std::string_view name = html::parameter_of(file.project(), revision);
    const std::optional<service::File> other = service::find_file(visit.session, visit.path, name);
    if (other && name != visit.revision && revision.name != visit.revision)
      write_choice(page, file, *other, name, html::title_of(revision));
  }
  for (const service::File& other : web::versions_in_projects(visit.session, file)) {
    if (other.id() != file.id()) write_choice(page, file, other, "", other.project().name);
  }
  if (page.has_history(visit.path)) {
    page.write(R"(<li><a href="{}">An earlier commit</a></li>)", visit.links.to_path("history", visit.path));
  }
  page.write("</ul></div>");
  return page.finish();
}

void write_controls(html::Page& page, const Visit& visit, const history::Version& before,
                    const history::Version& after) {
  page.write(R"(<div class="actions history-actions"><span class="sides-compared">)");
  for (const history::Version* side : {&before, &after}) {
    page.write(R"({}<a class="mention" href="{}">{}{}{}</a>)", html::when(side == &after, " → "),
               visit.links.at(side->revision).file(side->path), before.path == after.path ? "" : side->path,
               html::when(before.path != after.path, " @ "), name_of(*side));
  }
  page.write("</span>");
  for (const Format& format : formats) {
    page.write(R"(<a class="button" href="{}"{}>{}</a>)", visit.url_with("format", format.letter),
               html::current_if(&format == &format_of(visit)), format.title);
  }
  const bool is_whole = visit.request.parameter("full") == "1";
  if (format_of(visit).layout) {
    page.write(R"(<a class="button" href="{}"{}>All lines</a>)", visit.url_with("full", is_whole ? "" : "1"),
               html::current_if(is_whole));
    page.write(
        R"-(<button class="button scripted" data-step="-1" data-key="b" title="Previous change (b)">↑</button>)-"
        R"-(<button class="button scripted" data-step="1" data-key="n" title="Next change (n)">↓</button>)-");
  } else {
    page.write(R"(<a class="button" href="{}">Download</a>)", visit.url_with("action", "download"));
  }
  page.write("</div>");
}

}  // namespace

http::Response diff_page(const Visit& visit) {
  if (visit.request.parameter("r1").empty() && visit.request.parameter("r2").empty())
    return chooser_page(visit);
  const history::Version before = read_side(visit, "r1");
  const history::Version after = read_side(visit, "r2");
  const Format& format = format_of(visit);
  if (visit.request.parameter("action") == "download") {
    std::string name =
        fmt::format("{}@{}-{}.diff", file_name_of(after.path), name_of(before), name_of(after));
    std::replace(name.begin(), name.end(), '/', '_');
    return web::file_response(name, patch_for(visit, before, after, format.letter != "t"),
                              web::Disposition::download);
  }

  html::Page page = visit.titled_page("Diff", false);
  html::write_path_bar(page, {.current = html::Tab::none});
  page.write(R"(<div class="content wide">)");
  write_controls(page, visit, before, after);
  if (format.layout) {
    const uint32_t context = visit.request.parameter("full") == "1" ? UINT32_MAX : usual_context;
    write_diff(page, {before, after, *format.layout, context, visit.url_with("full", "1"), true});
  } else {
    page.write(R"(<pre id="difftable" class="patch">{}</pre>)",
               to_valid_utf8(patch_for(visit, before, after, format.letter == "p")));
  }
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::history_pages
