#include "web/listing.h"

#include <algorithm>
#include <array>

#include "base/unicode.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "service/files.h"
#include "web/markdown.h"
#include "web/preview.h"
#include "web/siblings.h"

namespace descry::web {
namespace {

using service::DirectoryEntry;
using service::Totals;

struct Column {
  std::string_view parameter;
  std::string_view title;
  int64_t (*value)(const Totals&);  // Null for the name.
  bool is_secondary = false;        // A phone has no room for it.
};

constexpr std::array<Column, 5> columns{{
    {"name", "Name", nullptr},
    {"date", "Modified", [](const Totals& totals) { return totals.modified; }, true},
    {"size", "Size", [](const Totals& totals) -> int64_t { return totals.bytes; }},
    {"lines", "Lines", [](const Totals& totals) -> int64_t { return totals.lines; }},
    {"code", "Code lines", [](const Totals& totals) -> int64_t { return totals.code_lines; }, true},
}};

// Names ascend and figures descend, unless reversed.
struct Sorting {
  const Column* column = columns.data();
  bool is_reversed = false;
};

Sorting read_sorting(const http::Request& request) {
  Sorting sorting{.is_reversed = !request.parameter("reverse").empty()};
  for (const Column& column : columns) {
    if (column.parameter == request.parameter("sort")) sorting.column = &column;
  }
  return sorting;
}

struct Row : DirectoryEntry {
  html::LastCommit commit;
};

bool has_commits(const std::vector<Row>& rows) {
  return std::any_of(rows.begin(), rows.end(), [](const Row& row) { return !row.commit.id.empty(); });
}

// A checkout's own dates say only when it was made, so those of commits replace them.
std::vector<Row> read_rows(const html::Page& page, const Visit& visit) {
  const std::vector<DirectoryEntry> entries =
      service::list_directory(visit.session, visit.path, visit.revision);
  const std::vector<html::LastCommit> commits = visit.site.last_commits
                                                    ? visit.site.last_commits(page, visit.path, entries)
                                                    : std::vector<html::LastCommit>(entries.size());
  std::vector<Row> rows;
  rows.reserve(entries.size());
  for (size_t i = 0; i < entries.size(); ++i) rows.push_back({entries[i], commits[i]});
  if (!has_commits(rows)) return rows;
  for (Row& row : rows) {
    if (!row.commit.id.empty() || !row.file) row.totals.modified = row.commit.time;
  }
  return rows;
}

void sort_entries(std::vector<Row>& entries, Sorting sorting) {
  if (const auto value = sorting.column->value) {
    std::sort(entries.begin(), entries.end(), [&](const DirectoryEntry& a, const DirectoryEntry& b) {
      return value(a.totals) != value(b.totals) ? value(a.totals) > value(b.totals) : a.name < b.name;
    });
  }
  if (sorting.is_reversed) std::reverse(entries.begin(), entries.end());
}

std::string path_below(std::string_view directory, const DirectoryEntry& entry) {
  return service::normalize_path(std::string(directory) + '/' + (entry.file ? entry.name : entry.chain));
}

// Documents that read better rendered are opened so.
std::string url_of(const Visit& visit, const DirectoryEntry& entry) {
  if (!entry.file) return visit.links.directory(path_below(visit.path, entry));
  return visit.links.to_path("xref", entry.file->path(),
                             {{"view", has_preview(*entry.file) ? "rendered" : ""}});
}

void write_head(html::Page& page, const Visit& visit, Sorting sorting, bool with_commits) {
  page.write(R"(<table id="dirlist" class="list"><thead><tr>)");
  const std::string directory = visit.path.empty() ? "" : visit.path + '/';
  for (const Column& column : columns) {
    const bool is_chosen = &column == sorting.column;
    const bool is_name = column.value == nullptr;
    page.write("<th{}", html::when(column.is_secondary, R"( class="number secondary")",
                                   html::when(!is_name, R"( class="number")")));
    if (is_chosen)
      page.write(R"( aria-sort="{}")", is_name != sorting.is_reversed ? "ascending" : "descending");
    const http::Pairs parameters{{"sort", std::string(column.parameter)},
                                 {"reverse", is_chosen && !sorting.is_reversed ? "1" : ""}};
    page.write(R"(><a href="{}">{}</a></th>)", visit.links.to_path("xref", directory, parameters),
               column.title);
    if (is_name) page.write(R"(<th><span class="visually-hidden">Views</span></th>)");
    if (is_name && with_commits) page.write(R"(<th class="last-commit">Last commit</th>)");
  }
  page.write("</tr></thead><tbody>");
}

void write_last_commit(html::Page& page, const Visit& visit, const Row& row) {
  page.write(R"(<td class="last-commit">)");
  if (!row.commit.id.empty()) {
    page.write(R"(<a href="{}" title="{}: {}">{}</a>)",
               visit.links.at(row.commit.id).to_path("commit", path_below(visit.path, row)),
               row.commit.author, row.commit.summary,
               row.commit.summary.empty() ? "No message" : row.commit.summary);
  }
  page.write("</td>");
}

void write_row(html::Page& page, const Visit& visit, const Row& entry, bool with_commits) {
  page.write(R"(<tr><td><a class="{}" href="{}">{}{}</a>)", entry.file ? "leaf" : "folder",
             url_of(visit, entry), entry.file ? entry.name : entry.chain, html::when(!entry.file, "/"));
  if (entry.file && !entry.file->note().empty()) {
    page.write(" <small>{}{}</small>",
               html::when(entry.file->document().kind == store::DocumentKind::link, "→ "),
               entry.file->note());
  }
  html::write_description(page, service::normalize_path(visit.path + '/' + entry.name));
  page.write(R"(</td><td class="q">)");
  if (!entry.file || entry.file->blob() != nullptr) {
    html::write_path_links(page, visit.links, path_below(visit.path, entry), !entry.file);
  }
  page.write("</td>");
  if (with_commits) write_last_commit(page, visit, entry);
  page.write(R"(<td class="number secondary">)");
  if (entry.totals.modified != 0) html::write_time(page, entry.totals.modified);
  page.write(
      R"(</td><td class="number">{}</td><td class="number">{}</td><td class="number secondary">{}</td></tr>)",
      html::format_size(entry.totals.bytes), html::format_count(entry.totals.lines),
      html::format_count(entry.totals.code_lines));
}

bool is_readme(const DirectoryEntry& entry) {
  const store::Blob* blob = entry.file ? entry.file->blob() : nullptr;
  if (blob == nullptr || blob->form != ContentForm::text || blob->text_size > largest_markdown) return false;
  const std::string name = fold_case(entry.name);
  return name.starts_with("readme") || name.ends_with("readme");
}

void write_readmes(html::Page& page, const std::vector<Row>& entries) {
  size_t room = 3;  // A README in twenty languages is still in the listing.
  for (const DirectoryEntry& entry : entries) {
    if (!is_readme(entry)) continue;
    page.write(R"(<article class="readme"><h2><a href="{}">{}</a></h2>)",
               page.links().file(entry.file->path()), entry.name);
    write_preview(page, *entry.file);
    page.write("</article>");
    if (--room == 0) return;
  }
}

}  // namespace

void write_listing(html::Page& page, const Visit& visit) {
  std::vector<Row> entries = read_rows(page, visit);
  const bool with_commits = has_commits(entries);
  const Sorting sorting = read_sorting(visit.request);
  sort_entries(entries, sorting);
  write_head(page, visit, sorting, with_commits);
  for (const Row& entry : entries) write_row(page, visit, entry, with_commits);
  page.write("</tbody></table>");
  write_readmes(page, entries);
}

http::Response directory_page(const Visit& visit) {
  html::Page page = visit.path_page(true);
  html::write_path_bar(page, {.write_switchers = [&] { write_directory_switcher(page); }});
  page.write(R"(<div class="content">)");
  write_listing(page, visit);
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::web
