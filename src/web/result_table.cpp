#include "web/result_table.h"

#include <algorithm>

#include "base/text.h"
#include "base/time_format.h"
#include "html/badges.h"
#include "html/format.h"
#include "html/path_bar.h"
#include "service/files.h"
#include "syntax/wanted_terms.h"
#include "web/hit_lines.h"
#include "web/search_request.h"
#include "web/siblings.h"

namespace descry::web {
namespace {

constexpr uint32_t context_step = 3;

struct Row {
  service::File file;
  query::FileHit hit;
  std::vector<service::File> copies;  // The same content at the same path in other projects.
};

// In order of rank, except that a directory's files follow its best one.
std::vector<Row> arrange(const Visit& visit, const Results& results, const query::LineOptions& options) {
  std::vector<Row> rows;
  for (query::FileHit& hit : results.search.lines(results.documents, options)) {
    const service::File file(visit.session, hit.document);
    const auto is_beside = [&](const Row& row) {
      return directory_of(row.file.path()) == directory_of(file.path());
    };
    const auto neighbour = std::find_if(rows.rbegin(), rows.rend(), is_beside);
    Row& row =
        *rows.insert(neighbour == rows.rend() ? rows.end() : neighbour.base(), {file, std::move(hit), {}});
    if (results.folded != nullptr) row.copies = copies_among(visit.session, file, *results.folded);
  }
  return rows;
}

class ResultTable {
 public:
  ResultTable(html::Page& page, const Visit& visit, const Results& results)
      : page_(page),
        visit_(visit),
        results_(results),
        options_(line_options(visit, visit.session.config().display.lines_per_file)),
        asks_for_definitions_(asks_for(syntax::Field::defs)) {
    if (visit.site.commit_hits && asks_for(syntax::Field::hist))
      write_commits_ = visit.site.commit_hits(page, results.query);
  }

  void write() {
    page_.write(R"(<div id="results"><table role="presentation"><tbody>)");
    std::optional<std::string_view> directory;
    for (const Row& row : arrange(visit_, results_, options_)) {
      const html::Links links = links_to(visit_, results_.query, row.file.id());
      if (directory != directory_of(row.file.path())) {
        directory = directory_of(row.file.path());
        page_.write(R"(<tr class="dir"><td colspan="3"><a href="{}">/{}{}</a>)", links.directory(*directory),
                    *directory, html::when(!directory->empty(), "/"));
        html::write_description(page_, *directory);
        page_.write("</td></tr>");
      }
      write_row(row, links);
    }
    page_.write("</tbody></table></div>");
  }

 private:
  bool asks_for(syntax::Field field) const { return !wanted_terms(results_.query, field).empty(); }

  void write_row(const Row& row, const html::Links& links) {
    const std::string_view path = row.file.path();
    const std::string url = links.file(path);
    const query::FileHit& hit = row.hit;
    const std::string all_lines = links.to_path("more", path, parameters_of(results_.input));

    page_.write(R"(<tr class="file"><td class="q">)");
    html::write_path_links(page_, links, path);
    page_.write(R"(</td><td class="f"><a href="{}" title="Modified {}">{}</a>)", url,
                format_time(row.file.document().modified), file_name_of(path));
    write_badges(row);
    page_.write(R"(</td><td class="lines">)");
    if (!hit.lines.empty()) {
      page_.write(
          R"(<a class="expand" href="{}&amp;context={}&amp;n={}" title="Show more lines round each match">)"
          R"(Context</a>)",
          all_lines, options_.context_before + context_step, options_.max_lines);
    }
    page_.write(R"(<code class="con">)");
    write_hit_lines(page_, url, hit, options_.context_before > 0);
    page_.write("</code>");
    if (hit.has_more || (asks_for_definitions_ && !hit.lines.empty())) {
      page_.write(R"(<a class="all" href="{}">[all …]</a>)", all_lines);
    }
    if (write_commits_) write_commits_(row.file);
    page_.write("</td></tr>");
  }

  void write_badges(const Row& row) {
    const store::Project& project = row.file.project();
    if (project.revisions.size() > 1 && asks_for(syntax::Field::revision)) {
      const std::vector<uint32_t>& holders =
          visit_.session.view().catalog().revision_set(row.file.id()).revisions;
      html::write_badges(page_, holders.size(), [&](size_t i) {
        const store::Revision& revision = project.revisions.at(holders[i]);
        return html::Badge{html::title_of(revision),
                           visit_.links.at(html::parameter_of(project, revision)).file(row.file.path())};
      });
    }
    if (!row.copies.empty()) page_.write(R"( <span class="muted">identical in</span>)");
    html::write_badges(page_, row.copies.size(), [&](size_t i) {
      const service::File& copy = row.copies[i];
      return html::Badge{copy.project().name, links_to(visit_, results_.query, copy.id()).file(copy.path())};
    });
  }

  html::Page& page_;
  const Visit& visit_;
  const Results& results_;
  query::LineOptions options_;
  bool asks_for_definitions_;
  html::FileWriter write_commits_;
};

}  // namespace

html::Links links_to(const Visit& visit, const syntax::Query& query, store::DocumentId document) {
  if (!visit.revision.empty()) return visit.links;
  const store::Catalog& catalog = visit.session.view().catalog();
  const store::Project& project = catalog.project(document);
  const std::vector<uint32_t>& holders = catalog.revision_set(document).revisions;
  for (const syntax::Term* term : wanted_terms(query, syntax::Field::revision)) {
    const auto is_named = [&](uint32_t number) { return project.revisions.at(number).name == term->value; };
    if (std::any_of(holders.begin(), holders.end(), is_named)) return visit.links.at(term->value);
  }
  return visit.links.at(html::parameter_of(project, project.revisions.at(holders.at(0))));
}

void write_result_table(html::Page& page, const Visit& visit, const Results& results) {
  ResultTable(page, visit, results).write();
}

}  // namespace descry::web
