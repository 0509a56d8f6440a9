// /history and /commits: lists of commits.
#include "base/text.h"
#include "history_pages/commit_parts.h"
#include "history_pages/visit.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "service/files.h"
#include "web/pager.h"

namespace descry::history_pages {
namespace {

constexpr size_t default_page_size = 25;
constexpr size_t largest_page = 1000;
constexpr size_t furthest_start = 100'000'000;
constexpr size_t files_listed = 20;
constexpr int64_t seconds_per_day = 86'400;

web::Paging paging_of(const Visit& visit) {
  return {visit.number("start", 0, furthest_start),
          std::max<size_t>(1, visit.number("n", default_page_size, largest_page))};
}

class LogTable {
 public:
  LogTable(html::Page& page, const Visit& visit, const history::Log& log)
      : page_(page), visit_(visit), log_(log), commits_(page) {}

  void write(web::Paging paging) {
    for (const std::string& note : log_.notes)
      page_.write(R"(<p class="banner" data-level="warning">{}</p>)", note);
    if (log_.entries.empty()) {
      page_.write(R"(<p class="notice">There are no commits here.</p>)");
    } else {
      write_table();
    }
    // Counting a directory's commits would mean reading them all.
    paging.total = log_.total.value_or(paging.first + paging.size + 1);
    web::write_pager(page_, paging,
                     [&](size_t first) { return visit_.url_with("start", std::to_string(first)); });
  }

 private:
  bool can_compare() const { return !log_.is_directory && log_.entries.size() > 1; }

  void write_table() {
    page_.write(R"(<form action="{}">)", visit_.links.at("").to_path("diff", visit_.path));
    page_.write_hidden("r", visit_.revision);
    page_.write(
        R"(<table class="list" id="revisions"><thead><tr><th>Revision</th>{}<th>Date</th><th>Author</th><th>Message</th></tr></thead><tbody>)",
        html::when(can_compare(), R"(<th><button class="button">Compare</button></th>)", "<td></td>"));
    for (size_t row = 0; row < log_.entries.size(); ++row) write_row(log_.entries[row], row);
    page_.write("</tbody></table></form>");
  }

  void write_row(const history::Entry& entry, size_t row) {
    const vcs::Commit& commit = entry.commit;
    page_.write(R"(<tr id="{}"><td class="revision">)", commit.id);
    if (log_.is_directory || entry.has_content) {
      page_.write(R"(<a name="{}" href="{}">{}</a>)", vcs::abbreviate(commit.id),
                  log_.is_directory ? commit_url(visit_.links, entry.path, commit.id)
                                    : visit_.links.at(commit.id).file(entry.path),
                  vcs::abbreviate(commit.id));
    } else {
      page_.write("<del>{}</del>", vcs::abbreviate(commit.id));
    }
    page_.write(R"(</td><td class="sides">)");
    if (can_compare() && entry.has_content) write_choices(entry, row);
    page_.write("</td><td>");
    html::write_time(page_, commit.time);
    page_.write("</td><td>");
    commits_.write_author(commit);
    page_.write(R"(</td><td class="message">)");
    write_message(entry);
    page_.write("</td></tr>");
  }

  // `r1` and `r2` are the rows to start with.
  void write_choices(const history::Entry& entry, size_t row) {
    const std::string side = side_parameter(entry.path, entry.commit.id);
    const std::string_view name = vcs::abbreviate(entry.commit.id);
    page_.write(R"(<input type="radio" name="r1" value="{}" aria-label="From {}" title="From"{}>)"
                R"(<input type="radio" name="r2" value="{}" aria-label="To {}" title="To"{}>)",
                side, name, html::when(row == visit_.number("r1", 1, largest_page), " checked"), side, name,
                html::when(row == visit_.number("r2", 0, largest_page), " checked"));
  }

  void write_message(const history::Entry& entry) {
    const vcs::Commit& commit = entry.commit;
    if (!log_.is_directory) {
      page_.write(R"(<span class="row-links"><a href="{}">diff</a> <a href="{}">commit</a></span>)",
                  change_url(visit_.links, entry, commit.changes.front()),
                  commit_url(visit_.links, entry.has_content ? entry.path : visit_.path, commit.id));
    }
    // A list that spans repositories says which one each commit is from.
    if (log_.is_directory && entry.path != visit_.path) {
      page_.write(R"(<a class="row-links" href="{}">/{}</a>)", visit_.links.directory(entry.path),
                  entry.path);
    }
    commits_.write_text(commit.summary());
    commits_.write_tags(entry);
    if (const std::string_view body = trim(std::string_view(commit.message).substr(commit.summary().size()));
        !body.empty()) {
      page_.write(R"(<details><summary>more</summary><div class="message-body">)");
      commits_.write_text(body);
      page_.write("</div></details>");
    }
    if (log_.is_directory) {
      write_changes(entry);
    } else if (const vcs::Change& change = commit.changes.front(); !change.old_path.empty()) {
      page_.write(R"(<div class="muted">{} from {}</div>)", name_of(change.kind), change.old_path);
    }
  }

  void write_changes(const history::Entry& entry) {
    const std::vector<vcs::Change>& changes = entry.commit.changes;
    if (changes.empty() && entry.unlisted_changes == 0) return;
    page_.write(R"(<details class="filelist"><summary>{}</summary><ul class="changes">)",
                html::format_count(changes.size() + entry.unlisted_changes, "file"));
    for (size_t i = 0; i < std::min(changes.size(), files_listed); ++i) {
      page_.write("<li>");
      commits_.write_change(changes[i], change_url(visit_.links, entry, changes[i]));
      page_.write("</li>");
    }
    if (changes.size() > files_listed) {
      page_.write(R"(<li><a href="{}">{} more</a></li>)",
                  commit_url(visit_.links, entry.path, entry.commit.id),
                  html::format_count(changes.size() - files_listed));
    }
    commits_.write_unlisted_changes(entry);
    page_.write("</ul></details>");
  }

  html::Page& page_;
  const Visit& visit_;
  const history::Log& log_;
  CommitWriter commits_;
};

// The other views of a file that is gone show its last version.
std::string_view commit_for_views(const Visit& visit, const history::Log& log) {
  if (!visit.asked_revision.empty() || log.is_directory || service::find_file(visit.session, visit.path)) {
    return visit.unindexed_revision();
  }
  const auto last = std::find_if(log.entries.begin(), log.entries.end(), [&](const history::Entry& entry) {
    return entry.has_content && entry.path == visit.path;
  });
  return last == log.entries.end() ? std::string_view() : last->commit.id;
}

void write_search_form(html::Page& page) {
  page.write(R"(<h1>Search commits</h1><form class="commit-search" action="{}/commits">)",
             page.links().base());
  const auto write_field = [&](const char* label, const char* name, const char* type) {
    page.write(R"(<label>{}<input type="{}" name="{}" value="{}"></label>)", label, type, name,
               page.request().parameter(name));
  };
  write_field("Message", "message", "text");
  write_field("Author", "author", "text");
  write_field("File or directory", "path", "text");
  write_field("From", "since", "date");
  write_field("To", "until", "date");
  for (const std::string& project : page.request().all_parameters("project"))
    page.write_hidden("project", project);
  page.write(R"(<button class="button">Search commits</button></form>)");
}

}  // namespace

http::Response log_page(const Visit& visit) {
  const web::Paging paging = paging_of(visit);
  const history::Log log =
      visit.history.log(visit.session, visit.path, {visit.asked_revision, paging.first, paging.size});
  html::Page page = visit.titled_page("History", log.is_directory);
  html::write_path_bar(page, {.current = html::Tab::history, .commit = commit_for_views(visit, log)});
  page.write(R"(<div class="content"><div class="actions history-actions">)");
  if (log.total) page.write("<span>{}</span>", html::format_count(*log.total, "commit"));
  page.write(
      R"(<a class="button" href="{}">Search commits</a><a class="button" id="rssi" href="{}">RSS</a></div>)",
      visit.links.at("").to("commits", {{"path", visit.path}}), visit.links.to_path("rss", visit.path));
  LogTable(page, visit, log).write(paging);
  page.write("</div>");
  return page.finish();
}

http::Response commit_search_page(const Visit& visit) {
  const http::Request& request = visit.request;
  const web::Paging paging = paging_of(visit);
  history::CommitQuery query{.message = std::string(request.parameter("message")),
                             .author = std::string(request.parameter("author")),
                             .path = std::string(trim(request.parameter("path"))),
                             .projects = visit.selection().projects,
                             .start = paging.first,
                             .count = paging.size};
  if (!request.parameter("since").empty()) query.since = history::parse_date(request.parameter("since"));
  if (!request.parameter("until").empty())
    query.until = history::parse_date(request.parameter("until")) + seconds_per_day;
  const history::Log log = history::search_commits(visit.session, query);
  html::Page page = visit.page("Search commits");
  page.write(R"(<div class="content">)");
  write_search_form(page);
  LogTable(page, visit, log).write(paging);
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::history_pages
