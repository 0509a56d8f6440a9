// history, blame and diff.
#include <fmt/core.h>

#include "base/paths.h"
#include "base/time_format.h"
#include "history/diff.h"
#include "history/whole_commit.h"
#include "mcp/tool.h"
#include "service/files.h"

namespace descry::mcp {
namespace {

using Type = Parameter::Type;

constexpr size_t commits_per_reply = 25;
constexpr size_t max_files_in_a_diff = 100;

std::string describe(const vcs::Commit& commit) {
  if (commit.id.empty()) return "not committed";
  return fmt::format("{} {} {}: {}", vcs::abbreviate(commit.id), format_time(commit.time, "%F"),
                     commit.author_name, cut_to(commit.summary(), max_line_size));
}

history::Log find_commits(const ToolCall& call, size_t first) {
  const Arguments& arguments = call.arguments;
  const std::string path = service::normalize_path(arguments.text("path"));
  if (arguments.text("message").empty() && arguments.text("author").empty()) {
    return call.history.log(call.session, path,
                            {.revision = arguments.text("revision"),
                             .start = first,
                             .count = commits_per_reply,
                             .needs_total = true});
  }
  return history::search_commits(call.session, {.message = arguments.text("message"),
                                                .author = arguments.text("author"),
                                                .path = path,
                                                .start = first,
                                                .count = commits_per_reply});
}

void log(const ToolCall& call, Reply& reply) {
  const history::Log log = find_commits(call, reply.first());
  for (const std::string& note : log.notes) reply.note(note);
  reply.note_link("history", service::normalize_path(call.arguments.text("path")));
  const size_t end = reply.first() + log.entries.size();
  reply.items(
      log.total.value_or(end + (log.has_more ? 1 : 0)),
      [&](size_t index) { return describe(log.entries[index - reply.first()].commit); }, end);
}

void blame(const ToolCall& call, Reply& reply) {
  const history::Annotation annotation =
      call.history.annotate(call.session, call.arguments.text("path"), call.arguments.text("revision"));
  const auto lines = split_lines(annotation.version.text);
  const auto& origins = annotation.blame.lines;
  const Range range = call.line_range(std::min(lines.size(), origins.size()));
  reply.note_link("xref", annotation.version.path, call.arguments.text("revision"));
  reply.items(range.size(), [&](size_t index) {
    const size_t line = range.begin + index;
    const bool starts_run = index == reply.first() || origins[line].origin != origins[line - 1].origin;
    return fmt::format("{}{}{}\t{}",
                       starts_run ? describe(annotation.blame.origins[origins[line].origin]) : "",
                       starts_run ? "\n" : "", line + 1, cut_to(lines[line], max_line_size));
  });
}

std::string patch(const history::Sides& sides) {
  const auto& [before, after] = sides;
  if (before.form != ContentForm::text || after.form != ContentForm::text) {
    return (after.path.empty() ? before.path : after.path) + " is not text\n";
  }
  return history::unified_patch(history::compare(before.text, after.text), before.path, after.path);
}

// Every change gets at least a line, and one that cannot be read does not cost the others.
std::string change_patch(const service::Session& session, const history::ChangeReader& reader,
                         const vcs::Change& change) {
  try {
    std::string text = patch(reader.read(change));
    if (!text.empty()) return text;
    return fmt::format("{} was {}{}{}; no line differs\n", change.path, name_of(change.kind),
                       change.old_path.empty() ? "" : " from ", change.old_path);
  } catch (const Error& error) {
    session.cancellation().check();
    return fmt::format("{} was {}; there is no diff: {}\n", change.path, name_of(change.kind), error.what());
  }
}

// The commit's message, and its changes at or below `path`.
std::string commit_patch(const service::Session& session, const std::string& path,
                         const std::string& revision) {
  const history::Entry entry = history::read_commit(session, path, revision);
  const vcs::Commit& commit = entry.commit;
  std::vector<vcs::Change> changes = commit.changes;
  std::erase_if(changes, [&](const vcs::Change& change) { return !is_within(change.path, path); });
  const bool is_cut = changes.size() > max_files_in_a_diff;
  if (is_cut) changes.resize(max_files_in_a_diff);

  std::string text = fmt::format("commit {}\nAuthor: {}\nDate: {} UTC\n\n{}\n\n", commit.id, commit.author(),
                                 format_time(commit.time, "%F %T"), trim(commit.message));
  const history::ChangeReader reader(session, entry, changes);
  for (const vcs::Change& change : changes) text += change_patch(session, reader, change);
  if (is_cut) text += "[cut: more files changed; give a narrower path]\n";
  return text;
}

void diff(const ToolCall& call, Reply& reply) {
  const std::string path = service::normalize_path(call.arguments.text("path"));
  const std::string revision = call.arguments.text("revision");
  const std::string base = call.arguments.text("base");
  if (base.empty() && revision.empty()) throw Error(ErrorKind::invalid_input, "give revision, base or both");
  const std::string text =
      base.empty()
          ? commit_patch(call.session, path, revision)
          : patch({history::read(call.session, path, base), history::read(call.session, path, revision)});
  const auto lines = split_lines(text);
  reply.items(lines.size(), [&](size_t index) { return std::string(lines[index]); });
}

}  // namespace

std::vector<Tool> history_tools() {
  return {
      {"history",
       "Lists the commits to a file or directory, newest first; \"/\" is everything.",
       {path_parameter,
        {"revision", Type::text, "The commit, branch or tag to start from. Not with message or author."},
        {"message", Type::text, "Words that the message must have."},
        {"author", Type::text, "Part of the author's name or address."}},
       log},
      {"blame",
       "Shows which commit last changed each line of a file.",
       {path_parameter, start_parameter, end_parameter, commit_parameter},
       blame},
      {"diff",
       "Gives a unified diff. With `revision` alone: that commit's message and its changes to a file or "
       "directory. With `base`: how one file changed from there to `revision`, or to now.",
       {path_parameter, commit_parameter, {"base", Type::text, "The older commit, branch or tag."}},
       diff},
  };
}

}  // namespace descry::mcp
