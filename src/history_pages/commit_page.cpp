// /commit: a whole commit, with the diff of each file.
#include <span>

#include "base/text.h"
#include "base/time_format.h"
#include "history/whole_commit.h"
#include "history_pages/commit_parts.h"
#include "history_pages/diff_table.h"
#include "history_pages/visit.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "web/pager.h"

namespace descry::history_pages {
namespace {

constexpr size_t files_per_page = 25;

void write_heading(html::Page& page, const Visit& visit, const CommitWriter& commits,
                   const history::Entry& entry) {
  const vcs::Commit& commit = entry.commit;
  page.write(R"(<div class="commit"><h1>)");
  commit.message.empty() ? page.write("No message") : commits.write_text(commit.summary());
  page.write(R"(</h1><div class="message-body">)");
  commits.write_text(trim(std::string_view(commit.message).substr(commit.summary().size())));
  page.write(R"(</div><div class="commit-facts"><span>)");
  commits.write_author(commit);
  page.write(R"(</span><span>{}</span><span class="revision">{}</span>)", format_time(commit.time),
             commit.id);
  for (const std::string& parent : commit.parents) {
    page.write(R"(<span>parent <a class="revision mention" href="{}">{}</a></span>)",
               commit_url(visit.links, entry.path, parent), vcs::abbreviate(parent));
  }
  commits.write_tags(entry);
  page.write(
      R"(<a class="mention" href="{}">Browse files</a><a class="mention" href="{}">History</a></div></div>)",
      visit.links.at(commit.id).directory(entry.path), visit.links.to_path("history", visit.path));
}

void write_file(html::Page& page, const Visit& visit, const history::Entry& entry, const vcs::Change& change,
                const history::ChangeReader& reader, DiffLayout layout) {
  try {
    const auto [before, after] = reader.read(change);
    const bool has_both_sides = before.language != nullptr && after.language != nullptr;
    write_diff(page, {before, after, has_both_sides ? layout : DiffLayout::unified, 3,
                      change_url(visit.links, entry, change) + "&full=1"});
  } catch (const Error& error) {
    visit.session.cancellation().check();
    page.write(R"(<p class="diff-note">There is no diff: {}.</p>)", error.what());
  }
}

}  // namespace

http::Response commit_page(const Visit& visit) {
  const history::Entry entry = history::read_commit(visit.session, visit.path, visit.asked_revision);
  const std::vector<vcs::Change>& all = entry.commit.changes;
  const size_t first = visit.number("start", 0, all.size());
  const std::span<const vcs::Change> changes =
      std::span(all).subspan(first, std::min(files_per_page, all.size() - first));
  const bool is_split = visit.request.parameter("format").starts_with('s');

  html::Page page =
      visit.page(std::string(entry.commit.summary()) + " · " + std::string(vcs::abbreviate(entry.commit.id)));
  const CommitWriter commits(page);
  page.write(R"(<div class="content wide">)");
  write_heading(page, visit, commits, entry);
  page.write(
      R"(<div class="actions history-actions"><span>{} changed{}</span>)"
      R"(<a class="button" href="{}"{}>Unified</a><a class="button" href="{}"{}>Side by side</a></div><ul class="changes">)",
      html::format_count(all.size() + entry.unlisted_changes, "file"),
      html::when(entry.commit.parents.size() > 1, " from the first parent"), visit.url_with("format", ""),
      html::current_if(!is_split), visit.url_with("format", "s"), html::current_if(is_split));
  for (size_t i = 0; changes.size() > 1 && i < changes.size(); ++i) {
    page.write("<li>");
    commits.write_change(changes[i], "#file-" + std::to_string(i));
    page.write("</li>");
  }
  commits.write_unlisted_changes(entry);
  page.write("</ul>");
  const history::ChangeReader reader(visit.session, entry, changes);
  for (size_t i = 0; i < changes.size(); ++i) {
    const std::string after = entry.commit.revision_after(changes[i]);
    page.write(R"(<section class="changed-file" id="file-{}"><h2>)", i);
    commits.write_change(changes[i],
                         visit.links.at(after.empty() ? entry.commit.revision_before(changes[i]) : after)
                             .file(changes[i].path));
    page.write("</h2>");
    write_file(page, visit, entry, changes[i], reader,
               is_split ? DiffLayout::side_by_side : DiffLayout::unified);
    page.write("</section>");
  }
  web::write_pager(page, {first, files_per_page, all.size()},
                   [&](size_t start) { return visit.url_with("start", std::to_string(start)); });
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::history_pages
