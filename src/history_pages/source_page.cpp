// /xref with blame, or at a revision that is not indexed.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/time_format.h"
#include "history_pages/commit_parts.h"
#include "history_pages/visit.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "html/source_view.h"
#include "syntax/printer.h"
#include "web/preview.h"

namespace descry::history_pages {
namespace {

constexpr size_t age_colours = 10;  // As in the stylesheet.
constexpr size_t most_annotated_lines = 200'000;

// A run of lines from one commit shows its details once. Each line still names the commit, for clients that
// read the page.
class Gutter {
 public:
  Gutter(const html::Links& links, const vcs::Blame& blame) : links_(links), blame_(blame) {
    std::vector<int64_t> times;
    for (const vcs::Commit& origin : blame.origins) {
      if (!origin.id.empty()) times.push_back(origin.time);
    }
    std::sort(times.begin(), times.end());
    for (const vcs::Commit& origin : blame.origins) {
      const size_t newer = times.end() - std::upper_bound(times.begin(), times.end(), origin.time);
      origins_.push_back(origin.id.empty() ? Origin{}
                                           : describe(origin, newer * (age_colours - 1) /
                                                                  std::max<size_t>(times.size() - 1, 1)));
    }
  }

  void write(html::Writer& out, uint32_t number) const {
    const vcs::Blame::Line& line = blame_.lines.at(number - 1);
    const vcs::Commit& commit = blame_.origins[line.origin];
    const bool continues = number > 1 && blame_.lines[number - 2].origin == line.origin;
    if (commit.id.empty()) {
      out.write(R"(<span class="blame uncommitted{}"><span>Not committed</span></span>)",
                html::when(continues, " continued"));
      return;
    }
    const Origin& origin = origins_[line.origin];
    const uint32_t own_number = line.number == 0 ? number : line.number;
    const bool goes_on = number < blame_.lines.size() && blame_.lines[number].origin == line.origin;
    out.write(R"(<span class="blame{}" data-age="{}"><a class="r" href="{}#{}" title="{}">{}</a>)",
              html::when(continues, " continued", html::when(goes_on, " tall")), origin.age, origin.url,
              own_number, origin.details, vcs::abbreviate(commit.id));
    if (!continues) write_details(out, commit, own_number);
    out.write("</span>");
  }

 private:
  struct Origin {
    size_t age = 0;
    std::string url;
    std::string details;
  };

  std::string annotation_url(std::string_view path, std::string_view revision) const {
    return links_.at(revision).to_path("xref", path, {{"a", "true"}});
  }

  Origin describe(const vcs::Commit& commit, size_t age) const {
    return {age, annotation_url(commit.changes.front().path, commit.id),
            fmt::format("changeset: {}\nsummary: {}\nuser: {}\ndate: {}", commit.id, commit.summary(),
                        commit.author(), format_time(commit.time, "%a %b %d %T UTC %Y"))};
  }

  void write_details(html::Writer& out, const vcs::Commit& commit, uint32_t line) const {
    const vcs::Change& change = commit.changes.front();
    out.write(R"(<a class="subject" href="{}" title="{}">{}</a><span class="a">{}</span><time>{}</time>)"
              R"(<a class="search" href="{}" title="Find the files that this commit changed">S</a>)",
              commit_url(links_, change.path, commit.id), commit.summary(),
              commit.summary().empty() ? "No message" : commit.summary(), commit.author_name,
              format_time(commit.time, "%F"), links_.to("search", {{"hist", syntax::quote(commit.id)}}));
    if (const std::string before = commit.revision_before(change); !before.empty()) {
      out.write(R"(<a class="before" href="{}#{}" title="Annotate as it was before this change">↶</a>)",
                annotation_url(change.path_before(), before), line);
    }
  }

  const html::Links& links_;
  const vcs::Blame& blame_;
  std::vector<Origin> origins_;
};

// The indexed file, if this version is no different. OpenGrok's bookmarks nearly all name a commit.
std::optional<service::File> indexed_twin(const Visit& visit, const history::Version& version) {
  const std::optional<service::File> file = service::find_file(visit.session, visit.path, visit.revision);
  const bool is_same =
      file && file->blob() != nullptr &&
      (version.is_indexed || (file->document().size == version.bytes.size() && file->text() == version.text));
  return is_same ? file : std::nullopt;
}

void write_top(html::Page& page, const Visit& visit, const history::Version& version, html::Tab tab,
               bool is_unchanged = false) {
  html::write_path_bar(
      page, {.current = tab,
             .commit = visit.unindexed_revision().empty() ? "" : std::string_view(version.revision)});
  if (visit.unindexed_revision().empty()) return;
  page.write(R"(<p class="banner">This is the file at <a href="{}">{}</a>.)",
             commit_url(visit.links, visit.path, version.revision), vcs::abbreviate(version.revision));
  if (is_unchanged) {
    page.write(R"( <a href="{}" data-keeps-line>The current version</a> is the same.)",
               visit.links.file(visit.path));
  } else if (service::find_file(visit.session, visit.path)) {
    page.write(R"( <a href="{}">See the current version</a>, or <a href="{}">what has changed since</a>.)",
               visit.links.file(visit.path),
               visit.links.to_path("diff", visit.path,
                                   {{"r1", side_parameter(visit.path, version.revision)},
                                    {"r2", side_parameter(visit.path, "")}}));
  } else {
    page.write(" There is no such file now.");
  }
  page.write("</p>");
}

http::Response download_page(const Visit& visit, const history::Version& version) {
  const std::string url = visit.links.at(version.revision).to_path("download", visit.path);
  html::Page page = visit.path_page();
  write_top(page, visit, version, html::Tab::source);
  page.write(R"(<div class="content"><div class="notice">)");
  if (!web::image_type_of(visit.path).empty())
    page.write(R"(<img class="old-image" src="{}" alt="{}">)", url, visit.path);
  page.write(R"(<p><a class="button" href="{}">Download {}</a></p></div></div>)", url,
             html::format_size(version.bytes.size()));
  return page.finish();
}

http::Response text_page(const Visit& visit, const history::Version& version, const Gutter* gutter) {
  const bool is_picture = version.form != ContentForm::text && !web::image_type_of(visit.path).empty();
  if (version.form == ContentForm::binary || is_picture || version.text.size() > html::largest_shown_text)
    return download_page(visit, version);
  const std::optional<service::File> twin = indexed_twin(visit, version);
  const std::vector<lang::Definition> definitions =
      twin ? twin->definitions() : history::outline(visit.session, version);
  html::Page page = visit.path_page(false, html::Layout::workspace);
  write_top(page, visit, version, gutter == nullptr ? html::Tab::source : html::Tab::annotate,
            twin.has_value());
  html::Source source{version.text, *version.language, definitions, twin.has_value()};
  if (gutter != nullptr) source.gutter = [&](html::Writer& out, uint32_t line) { gutter->write(out, line); };
  html::write_source_view(page, source);
  return page.finish();
}

}  // namespace

http::Response source_page(const Visit& visit) {
  if (visit.request.parameter("a") != "true") {
    return text_page(visit, history::read(visit.session, visit.path, visit.asked_revision), nullptr);
  }
  const history::Annotation annotation =
      visit.history.annotate(visit.session, visit.path, visit.asked_revision);
  if (annotation.blame.lines.size() > most_annotated_lines) {
    throw Error(ErrorKind::limit_exceeded,
                fmt::format("a page can annotate at most {} lines; use descry blame", most_annotated_lines));
  }
  const Gutter gutter(visit.links, annotation.blame);
  return text_page(visit, annotation.version, &gutter);
}

}  // namespace descry::history_pages
