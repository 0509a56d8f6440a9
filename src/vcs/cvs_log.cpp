#include "vcs/cvs_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.h"
#include "base/time_format.h"
#include "base/unicode.h"
#include "vcs/dates.h"

namespace descry::vcs {
namespace {

using Lines = std::span<const std::string_view>;

// Without commit ids, revisions with one author and message are one commit if they are this close in time.
constexpr int64_t commit_window = 300;

std::vector<int64_t> parts_of(std::string_view number) {
  std::vector<int64_t> parts;
  for (const std::string_view part : split(number, '.')) parts.push_back(parse_integer(part).value_or(0));
  return parts;
}

bool leads_to(const std::vector<int64_t>& older, const std::vector<int64_t>& tip) {
  const size_t size = older.size();
  if (size < 2 || size > tip.size()) return false;
  // The trunk runs on from 1.9 to 2.1; a branch keeps all but its last part.
  if (size == 2) return std::pair(older[0], older[1]) <= std::pair(tip[0], tip[1]);
  return std::equal(older.begin(), older.end() - 1, tip.begin()) && older.back() <= tip[size - 1];
}

bool is_rule(std::string_view line, char dash, size_t size) {
  return line.size() == size && line.find_first_not_of(dash) == std::string_view::npos;
}

// CVS does not escape messages, so a rule counts only with the lines that must follow it.
bool starts_revision(Lines rest) {
  return rest.size() > 2 && is_rule(rest[0], '-', 28) && rest[1].starts_with("revision ") &&
         rest[2].starts_with("date: ");
}

bool ends_file(Lines rest) {
  return is_rule(rest[0], '=', 77) && (rest.size() < 3 || rest[2].starts_with("RCS file: "));
}

// Of "date: ...;  author: ...;  state: Exp;".
std::string_view field_in(std::string_view line, std::string_view name) {
  for (const std::string_view field : split(line, ';')) {
    if (trim(field).starts_with(name)) return trim(trim(field).substr(name.size()));
  }
  return {};
}

CvsRevision read_revision(Lines& rest) {
  const std::string_view number = rest[1].substr(rest[1].find(' ') + 1);
  CvsRevision revision{.number = std::string(number.substr(0, number.find('\t'))),
                       .time = parse_time(field_in(rest[2], "date:")).value_or(0),
                       .author = to_valid_utf8(field_in(rest[2], "author:")),
                       .is_dead = field_in(rest[2], "state:") == "dead",
                       .commit_id = std::string(field_in(rest[2], "commitid:"))};
  rest = rest.subspan(rest.size() > 3 && rest[3].starts_with("branches: ") ? 4 : 3);
  std::string message;
  for (; !rest.empty() && !starts_revision(rest) && !ends_file(rest); rest = rest.subspan(1)) {
    message.append(rest[0]).append("\n");
  }
  revision.message = to_valid_utf8(trim(message));
  return revision;
}

CvsFile read_one_file(Lines& rest) {
  CvsFile file;
  std::string_view default_branch;
  bool in_tags = false;
  for (; !rest.empty() && !starts_revision(rest) && !ends_file(rest); rest = rest.subspan(1)) {
    const std::string_view key = rest[0].substr(0, rest[0].find(':'));
    const std::string_view value = rest[0].substr(std::min(key.size() + 2, rest[0].size()));
    if (key == "Working file" && file.path.empty()) file.path = value;
    if (key == "head" && file.head.empty()) file.head = value;
    if (key == "branch") default_branch = value;
    if (in_tags && key.starts_with('\t')) file.tags.emplace(trim(key), value);
    in_tags = key == "symbolic names" || (in_tags && key.starts_with('\t'));
  }
  while (starts_revision(rest)) file.revisions.push_back(read_revision(rest));
  rest = rest.subspan(rest.empty() ? 0 : 1);
  // An imported file stays on its vendor branch until it is first changed.
  file.tags["HEAD"] = default_branch.empty() ? file.head : default_branch;
  file.head = file.tagged("HEAD");
  return file;
}

Commit commit_of(const CvsFile& file, const CvsRevision& revision, const CvsRevision* previous) {
  Change change{.path = file.path, .revision = revision.number};
  if (previous == nullptr || previous->is_dead) change.kind = Change::Kind::added;
  if (revision.is_dead) change.kind = Change::Kind::deleted;
  if (previous != nullptr) change.old_revision = previous->number;
  return {.id = revision.number,
          .author_name = revision.author,
          .time = revision.time,
          .commit_time = revision.time,
          .message = revision.message,
          .changes = {std::move(change)}};
}

}  // namespace

bool is_cvs_number(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '.');
  return parts.size() >= 2 && parts.size() % 2 == 0 && std::all_of(parts.begin(), parts.end(), [](auto part) {
           return !part.empty() && std::all_of(part.begin(), part.end(), is_ascii_digit);
         });
}

std::vector<const CvsRevision*> CvsFile::ancestry(std::string_view tip) const {
  const std::vector<int64_t> tip_parts = parts_of(tip);
  std::map<std::vector<int64_t>, const CvsRevision*, std::greater<>> sorted;
  for (const CvsRevision& revision : revisions) {
    std::vector<int64_t> parts = parts_of(revision.number);
    if (leads_to(parts, tip_parts)) sorted.emplace(std::move(parts), &revision);
  }
  std::vector<const CvsRevision*> found;
  found.reserve(sorted.size());
  for (const auto& [parts, revision] : sorted) found.push_back(revision);
  return found;
}

std::string CvsFile::tagged(std::string_view tag) const {
  const auto found = tags.find(tag);
  if (found == tags.end()) return {};
  std::string number = found->second;
  // The branch 1.2.4 is tagged as 1.2.0.4.
  if (const size_t zero = number.rfind(".0."); zero != std::string::npos) number.erase(zero, 2);
  const std::vector<const CvsRevision*> line =
      ancestry(is_cvs_number(number) ? number : number + ".999999999");
  return line.empty() ? "" : line.front()->number;
}

std::vector<CvsFile> parse_cvs_log(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(output);
  std::vector<CvsFile> files;
  for (Lines rest = lines; !rest.empty();) {
    CvsFile file = read_one_file(rest);
    if (!file.path.empty()) files.push_back(std::move(file));
  }
  return files;
}

std::vector<Commit> file_commits(const CvsFile& file, std::string_view tip) {
  const std::vector<const CvsRevision*> line = file.ancestry(tip);
  std::vector<Commit> commits;
  commits.reserve(line.size());
  for (size_t i = 0; i < line.size(); ++i) {
    commits.push_back(commit_of(file, *line[i], i + 1 < line.size() ? line[i + 1] : nullptr));
  }
  return commits;
}

std::vector<Commit> group_into_commits(const std::vector<CvsFile>& files) {
  std::multimap<int64_t, Commit> pieces;  // By time.
  for (const CvsFile& file : files) {
    const std::vector<const CvsRevision*> line = file.ancestry(file.head);
    for (size_t i = line.size(); i-- > 0;) {
      // An import makes two revisions at once, of which the second has the message.
      const bool is_doubled = i > 0 && i + 1 == line.size() && line[i - 1]->time == line[i]->time &&
                              line[i - 1]->number == "1.1.1.1";
      if (is_doubled) --i;
      const CvsRevision* previous = is_doubled || i + 1 == line.size() ? nullptr : line[i + 1];
      pieces.emplace(line[i]->time, commit_of(file, *line[i], previous))->second.id = line[i]->commit_id;
    }
  }

  std::vector<Commit> commits;
  std::map<std::string, size_t> open_commits;
  std::map<int64_t, int> commits_at;
  for (auto& [time, piece] : pieces) {
    const std::string key = piece.id.empty() ? piece.author_name + '\n' + piece.message : piece.id;
    const auto open = open_commits.find(key);
    if (open != open_commits.end() &&
        (!piece.id.empty() || piece.time - commits[open->second].time <= commit_window)) {
      commits[open->second].changes.push_back(std::move(piece.changes.front()));
      continue;
    }
    if (piece.id.empty())
      piece.id = fmt::format("{}n{}", format_time(piece.time, "%Y%m%dT%H%M%S"), commits_at[piece.time]++);
    open_commits[key] = commits.size();
    commits.push_back(std::move(piece));
  }
  std::reverse(commits.begin(), commits.end());
  return commits;
}

}  // namespace descry::vcs
