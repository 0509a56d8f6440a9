// search, read, find_files and projects.
#include <fmt/core.h>

#include <algorithm>

#include "mcp/tool.h"
#include "service/files.h"
#include "suggest/suggest.h"
#include "syntax/parser.h"

namespace descry::mcp {
namespace {

using Type = Parameter::Type;

constexpr size_t max_files_found = 500;

std::string render_hit(const query::FileHit& hit, const store::View& view) {
  const store::Catalog& catalog = view.catalog();
  std::string text(catalog.path(hit.document));
  if (const uint32_t revision = catalog.revision_set(hit.document).revisions.front(); revision != 0) {
    text += " at revision " + catalog.project(hit.document).revisions.at(revision).name;
  }
  for (const query::Line& line : hit.lines) {
    text +=
        fmt::format("\n{}{} {}{}{}", line.number, line.matches.empty() ? '-' : ':',
                    line.cut_before > 0 ? "[cut]" : "", trim(line.text), line.cut_after > 0 ? "[cut]" : "");
    if (line.kind) {
      text += fmt::format("  [{}{}{}]", lang::name_of(*line.kind), line.container.empty() ? "" : " in ",
                          line.container);
    } else if (!line.scope.empty() && !line.matches.empty()) {
      text += fmt::format("  [in {}()]", line.scope);
    }
  }
  if (hit.has_more) text += "\n[cut: more lines match; raise lines_per_file]";
  return text;
}

void search(const ToolCall& call, Reply& reply) {
  const Arguments& arguments = call.arguments;
  const syntax::Parsed parsed = syntax::parse({.line = arguments.text("query")});
  const query::LineOptions options{.max_lines = arguments.number("lines_per_file", 5),
                                   .context_before = arguments.number("context", 0),
                                   .context_after = arguments.number("context", 0),
                                   .max_line_size = max_line_size,
                                   .labels = true};
  query::Search search = call.session.search(parsed.query, call.selection());
  const query::Ranking ranking =
      search.rank(query::Order::relevance, reply.first(), std::max(1U, arguments.number("files", 20)));
  reply.note(fmt::format("Matching files: {}. {}", ranking.total, parsed.description));
  for (const std::string& gap : history::search_gaps(call.session, parsed.query, search.view()))
    reply.note(gap);
  reply.note_link("xref", "PATH", arguments.text("revision"));
  reply.items(
      ranking.total,
      [&](size_t rank) {
        return render_hit(search.lines(ranking.page[rank - reply.first()], options), search.view());
      },
      reply.first() + ranking.page.size());
}

void list(const ToolCall& call, Reply& reply) {
  const auto entries =
      service::list_directory(call.session, call.arguments.text("path"), call.arguments.text("revision"));
  reply.items(entries.size(), [&](size_t index) {
    const service::DirectoryEntry& entry = entries[index];
    return entry.file ? fmt::format("{}  ({} lines)", entry.name, entry.totals.lines)
                      : fmt::format("{}/  ({} files)", entry.chain, entry.totals.files);
  });
}

void read(const ToolCall& call, Reply& reply) {
  const std::string path = call.arguments.text("path");
  const std::string revision = call.arguments.text("revision");
  if (service::is_directory(call.session, path, revision)) {
    list(call, reply);
    return;
  }
  const history::Version version = history::read(call.session, path, revision);
  if (version.form == ContentForm::binary)
    throw Error(ErrorKind::invalid_input, version.path + " is not text");
  const auto lines = split_lines(version.text);
  const Range range = call.line_range(lines.size());
  reply.note(fmt::format("{} has {} lines.", version.path, lines.size()));
  reply.note_link("xref", version.path, revision);
  reply.items(range.size(), [&](size_t index) {
    return fmt::format("{}\t{}", range.begin + index + 1, lines[range.begin + index]);
  });
}

void find_files(const ToolCall& call, Reply& reply) {
  const auto files =
      suggest::find_files(call.session, call.selection(), call.arguments.text("name"), max_files_found);
  if (files.size() == max_files_found) reply.note(fmt::format("[cut: only the best {}]", max_files_found));
  reply.items(files.size(), [&](size_t index) { return files[index].path; }, reply.first() + 30);
}

void projects(const ToolCall& call, Reply& reply) {
  const auto projects = call.session.view().projects();
  reply.items(projects.size(), [&](size_t index) {
    const store::Project& project = *projects[index];
    std::string text = fmt::format("{}  path: {}/", project.name, project.path);
    std::string_view separator = "  revisions: ";
    for (const store::Revision& revision : project.revisions) {
      if (!revision.name.empty()) text.append(std::exchange(separator, ", ")).append(revision.name);
    }
    return text;
  });
}

}  // namespace

std::vector<Tool> file_tools() {
  return {
      {"search",
       "Searches all the code, best files first. Plain words must each occur in a file, also inside longer "
       "words. Code with punctuation is found as pasted: if (!F). Also: \"a phrase\", text:\"exact\", "
       "regex:/a.*b/, defs:Name, refs:Name, path:dir, file:REGEX, lang:python, kind:function, in:Function, "
       "is:comment, case:yes, OR, and -term to exclude.",
       {{"query", Type::required_text, "Such as: lock -unlock lang:c"},
        project_parameter,
        revision_parameter,
        {"files", Type::number, "How many files to show; 20 by default.", 1000},
        {"lines_per_file", Type::number, "5 by default; 0 lists only paths.", 1000},
        {"context", Type::number, "Lines to show before and after each match.", 20}},
       search},
      {"read",
       "Reads a file or a range of its lines, with line numbers. Lists a directory; \"/\" is the top.",
       {path_parameter, start_parameter, end_parameter, commit_parameter},
       read},
      {"find_files",
       "Finds files by some letters of their paths, in order, best first.",
       {{"name", Type::required_text, "Such as: ir/instr.cpp"}, project_parameter, revision_parameter},
       find_files},
      {"projects", "Lists the projects, with their directories and indexed branches and tags.", {}, projects},
  };
}

}  // namespace descry::mcp
