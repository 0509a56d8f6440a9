#include "history/commit_index.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"

namespace descry::history {
namespace {

using Kind = vcs::Change::Kind;

Rename rename_in(const Statement& row) {
  return {static_cast<uint32_t>(row.integer(0)), std::string(row.text(1)), std::string(row.text(2))};
}

vcs::Change change_in(const Statement& row) {
  return {static_cast<Kind>(row.integer(0)), std::string(row.text(1)), std::string(row.text(2)),
          std::string(row.text(3)), std::string(row.text(4))};
}

}  // namespace

std::optional<CommitIndex> CommitIndex::open(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return std::nullopt;
  Database database(file, Database::Mode::read);
  database.execute("BEGIN");
  if (database.integer("PRAGMA user_version") != schema_version) return std::nullopt;
  return CommitIndex(std::move(database));
}

size_t CommitIndex::size() const { return database_.integer("SELECT max(number) FROM commits") + 1; }

vcs::Commit CommitIndex::heading(uint32_t number) const {
  vcs::Commit commit;
  Statement row = database_.prepare(
      "SELECT id, parents, author_name, author_email, time, commit_time, message FROM commits WHERE number = "
      "?");
  if (!row.with(number).next()) return commit;
  commit.id = row.text(0);
  for (const std::string_view parent : split(row.text(1), ' ')) commit.parents.emplace_back(parent);
  commit.author_name = row.text(2);
  commit.author_email = row.text(3);
  commit.time = row.integer(4);
  commit.commit_time = row.integer(5);
  commit.message = row.text(6);
  return commit;
}

vcs::Commit CommitIndex::commit(uint32_t number) const {
  vcs::Commit commit = heading(number);
  Statement changes = database_.prepare(
      "SELECT kind, new.path, old.path, revision, old_revision FROM changes"
      " JOIN paths AS new ON new.number = path_number LEFT JOIN paths AS old ON old.number = old_path_number"
      " WHERE commit_number = ? ORDER BY new.path");
  for (changes.with(number); changes.next();) commit.changes.push_back(change_in(changes));
  return commit;
}

void CommitIndex::file_log(std::string_view path, const Bitset& commits, Range numbers,
                           const vcs::CommitVisitor& visit) const {
  Statement rows = database_.prepare(
      "SELECT kind, new.path, old.path, revision, old_revision, commit_number FROM changes"
      " JOIN paths AS new ON new.number = path_number LEFT JOIN paths AS old ON old.number = old_path_number"
      " WHERE new.path = ? AND commit_number >= ? AND commit_number < ? ORDER BY commit_number DESC");
  for (rows.with(path, numbers.begin, numbers.end); rows.next();) {
    if (!commits.test(rows.integer(5))) continue;
    vcs::Commit commit = heading(rows.integer(5));
    commit.changes = {change_in(rows)};
    if (!visit(commit)) return;
  }
}

void CommitIndex::newest_first(const Bitset& commits, int64_t since, int64_t until,
                               const std::function<bool(uint32_t)>& visit) const {
  Statement rows = database_.prepare(
      "SELECT number FROM commits WHERE time >= ? AND time < ? ORDER BY time DESC, number DESC");
  rows.with(since, until);
  for (size_t left = commits.count(); left > 0 && rows.next();) {
    if (!commits.test(rows.integer(0))) continue;
    --left;
    if (!visit(rows.integer(0))) return;
  }
}

Bitset CommitIndex::ancestors(std::string_view tip) const {
  Bitset commits(size());
  Statement row = database_.prepare(
      "SELECT ancestors FROM tips WHERE revision = iif(?1 = '', (SELECT revision FROM checkout), ?1)");
  if (row.with(tip).next()) {
    std::memcpy(commits.words().data(), row.text(0).data(),
                std::min(row.text(0).size(), commits.words().size_bytes()));
  }
  return commits;
}

Bitset CommitIndex::touching(std::string_view path) const {
  if (path.empty()) return Bitset::full(size());
  // '0' follows '/'.
  Statement rows = database_.prepare(
      "WITH below AS (SELECT number FROM paths WHERE path = ?1 OR (path > ?1 || '/' AND path < ?1 || '0'))"
      " SELECT commit_number FROM changes WHERE path_number IN below UNION ALL"
      " SELECT commit_number FROM changes WHERE old_path_number IN below AND old_path_number > 0 AND kind = "
      "?2");
  Bitset commits(size());
  for (rows.with(path, static_cast<int64_t>(Kind::renamed)); rows.next();) commits.set(rows.integer(0));
  return commits;
}

std::vector<uint32_t> CommitIndex::last_changes(const std::vector<std::string>& paths,
                                                const Bitset& commits) const {
  Statement files = database_.prepare(
      "SELECT number FROM paths WHERE path = ?1 OR (path > ?1 || '/' AND path < ?1 || '0')");
  Statement changes = database_.prepare(
      "SELECT commit_number FROM changes WHERE path_number = ? AND commit_number > ? ORDER BY commit_number "
      "DESC");
  std::vector<uint32_t> numbers;
  for (const std::string& path : paths) {
    uint32_t& last = numbers.emplace_back();
    for (files.with(path); files.next();) {
      for (changes.with(files.integer(0), last); changes.next() && changes.integer(0) > last;) {
        if (commits.test(changes.integer(0))) last = changes.integer(0);
      }
    }
  }
  return numbers;
}

bool CommitIndex::has_file(std::string_view path) const {
  return database_.prepare("SELECT 1 FROM paths JOIN changes ON path_number = number WHERE path = ?")
      .with(path)
      .next();
}

bool CommitIndex::has_directory(std::string_view path) const {
  return database_
      .prepare(
          "SELECT 1 FROM paths JOIN changes ON path_number = number WHERE path > ?1 || '/' AND path < ?1 || "
          "'0'")
      .with(path)
      .next();
}

void CommitIndex::for_each_change(const Bitset& commits,
                                  const std::function<void(uint32_t, std::string_view)>& visit) const {
  Statement rows = database_.prepare(
      "SELECT path FROM changes JOIN paths ON number = path_number WHERE commit_number = ? AND kind != ?");
  commits.for_each([&](uint32_t commit) {
    for (rows.with(commit, static_cast<int64_t>(Kind::deleted)); rows.next();) visit(commit, rows.text(0));
  });
}

std::vector<Rename> CommitIndex::renames() const {
  Statement rows = database_.prepare("SELECT * FROM renames ORDER BY +commit_number");
  std::vector<Rename> renames;
  while (rows.next()) renames.push_back(rename_in(rows));
  return renames;
}

std::optional<Rename> CommitIndex::last_rename_to(std::string_view path, uint32_t end) const {
  Statement row = database_.prepare(
      "SELECT * FROM renames WHERE path = ? AND commit_number < ? ORDER BY commit_number DESC");
  return row.with(path, end).next() ? std::optional(rename_in(row)) : std::nullopt;
}

std::vector<std::string> CommitIndex::later_names(std::string_view path) const {
  Statement last_arrival = database_.prepare(
      "SELECT max(commit_number) FROM changes JOIN paths ON number = path_number WHERE path = ? AND kind NOT "
      "IN (?, ?)");
  last_arrival.with(path, static_cast<int64_t>(Kind::modified), static_cast<int64_t>(Kind::deleted)).next();
  Statement rename = database_.prepare(
      "SELECT * FROM renames WHERE old_path = ? AND commit_number > ? AND kind = ? ORDER BY commit_number");
  std::vector<std::string> names;
  for (int64_t after = last_arrival.integer(0);
       rename.with(names.empty() ? path : names.back(), after, static_cast<int64_t>(Kind::renamed)).next();) {
    after = rename.integer(0);
    names.emplace_back(rename.text(2));
  }
  return names;
}

}  // namespace descry::history
