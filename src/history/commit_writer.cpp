#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <queue>
#include <set>
#include <unordered_map>

#include "base/error.h"
#include "base/text.h"
#include "history/commit_index.h"
#include "history/commit_words.h"

namespace descry::history {
namespace {

// `words` keeps no text of its own. What it is given is already cut into words and folded.
constexpr const char* schema = R"(
CREATE TABLE checkout(revision TEXT, epoch TEXT);
CREATE TABLE tips(revision TEXT PRIMARY KEY, commit_number INTEGER, ancestors BLOB);
CREATE TABLE commits(number INTEGER PRIMARY KEY, id TEXT UNIQUE, parents TEXT, time INTEGER,
                     commit_time INTEGER, author_name TEXT, author_email TEXT, message TEXT);
CREATE INDEX commits_by_time ON commits(time);
CREATE TABLE paths(number INTEGER PRIMARY KEY, path TEXT UNIQUE);
CREATE TABLE changes(commit_number INTEGER, path_number INTEGER, kind INTEGER, old_path_number INTEGER,
                     revision TEXT, old_revision TEXT, PRIMARY KEY(commit_number, path_number)) WITHOUT ROWID;
CREATE INDEX changes_by_path ON changes(path_number);
CREATE INDEX changes_by_old_path ON changes(old_path_number) WHERE old_path_number > 0;
CREATE VIEW renames AS SELECT commit_number, old.path AS old_path, new.path AS path, kind FROM changes
  JOIN paths AS old ON old.number = old_path_number JOIN paths AS new ON new.number = path_number
  WHERE old_path_number > 0;
CREATE VIRTUAL TABLE words USING fts5(message, byline, content='', columnsize=0, tokenize="ascii tokenchars '_'");
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(words, row);
INSERT INTO checkout VALUES('', '');
)";

using Tips = std::map<std::string, uint32_t>;  // To their commits' numbers.

class Writer {
 public:
  explicit Writer(const CommitIndex& index) : index_(index), last_number_(index.size() - 1) {}

  // 0 if it is not there.
  uint32_t number_of(std::string_view id) {
    return find_commit_.with(id).next() ? find_commit_.integer(0) : 0;
  }

  // Returns whether it was new.
  bool add(const vcs::Commit& commit) {
    if (number_of(commit.id) != 0) return false;
    const uint32_t number = ++last_number_;
    std::string parents;
    for (const std::string& parent : commit.parents)
      parents.append(parents.empty() ? "" : " ").append(parent);
    add_commit_
        .with(number, commit.id, parents, commit.time, commit.commit_time, commit.author_name,
              commit.author_email, commit.message)
        .next();
    add_words_.with(number, indexed_words(commit.message), indexed_words(byline_of(commit))).next();
    for (const vcs::Change& change : commit.changes) {
      add_change_
          .with(number, path_number(change.path), static_cast<int64_t>(change.kind),
                path_number(change.old_path), change.revision, change.old_revision)
          .next();
    }
    return true;
  }

  // Going from the highest number down, it meets an earlier tip before any of that tip's ancestors.
  void add_tip(const std::string& revision, uint32_t number, const std::map<uint32_t, std::string>& earlier) {
    Statement parents = database().prepare("SELECT parents FROM commits WHERE number = ?");
    Bitset ancestors(index_.size());
    std::priority_queue<uint32_t> queue;
    for (queue.push(number); !queue.empty();) {
      const uint32_t next = queue.top();
      queue.pop();
      if (next == 0 || ancestors.test(next)) continue;
      ancestors.set(next);
      if (const auto tip = earlier.find(next); tip != earlier.end()) {
        ancestors |= index_.ancestors(tip->second);
      } else if (parents.with(next).next()) {
        for (const std::string_view parent : split(parents.text(0), ' ')) queue.push(number_of(parent));
      }
    }
    const std::string_view bytes(reinterpret_cast<const char*>(ancestors.words().data()),
                                 (number / 64 + 1) * 8);
    database().prepare("INSERT INTO tips VALUES(?, ?, CAST(? AS BLOB))").with(revision, number, bytes).next();
  }

  // After a force-push or a deleted branch.
  void remove_all_but(const Bitset& kept) {
    Bitset unreachable = kept;
    unreachable.flip();
    Statement remove_words =
        database().prepare("INSERT INTO words(words, rowid, message, byline) VALUES('delete', ?, ?, ?)");
    Statement remove_commit = database().prepare("DELETE FROM commits WHERE number = ?");
    Statement remove_changes = database().prepare("DELETE FROM changes WHERE commit_number = ?");
    Statement present = database().prepare("SELECT 1 FROM commits WHERE number = ?");
    unreachable.for_each([&](uint32_t number) {
      if (!present.with(number).next()) return;
      const vcs::Commit commit = index_.commit(number);
      remove_words.with(number, indexed_words(commit.message), indexed_words(byline_of(commit))).next();
      remove_commit.with(number).next();
      remove_changes.with(number).next();
    });
  }

 private:
  const Database& database() const { return index_.database(); }

  int64_t path_number(const std::string& path) {
    if (path.empty()) return 0;
    const auto [known, is_new] = path_numbers_.try_emplace(path);
    if (is_new) {
      add_path_.with(path).next();
      find_path_.with(path).next();
      known->second = find_path_.integer(0);
    }
    return known->second;
  }

  const CommitIndex& index_;
  uint32_t last_number_;
  std::unordered_map<std::string, int64_t> path_numbers_;
  Statement find_commit_ = database().prepare("SELECT number FROM commits WHERE id = ?");
  Statement find_path_ = database().prepare("SELECT number FROM paths WHERE path = ?");
  Statement add_commit_ = database().prepare("INSERT INTO commits VALUES(?, ?, ?, ?, ?, ?, ?, ?)");
  Statement add_path_ = database().prepare("INSERT OR IGNORE INTO paths(path) VALUES(?)");
  Statement add_change_ = database().prepare("INSERT OR IGNORE INTO changes VALUES(?, ?, ?, ?, ?, ?)");
  Statement add_words_ = database().prepare("INSERT INTO words(rowid, message, byline) VALUES(?, ?, ?)");
};

// With a transaction open, and empty unless what it holds is of this schema and epoch.
CommitIndex open_for_writing(const fs::path& file, const std::string& epoch) {
  Database database(file, Database::Mode::write);
  database.execute(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 0;"
      "PRAGMA cache_size = -32768; PRAGMA temp_store = MEMORY; BEGIN");
  const int64_t version = database.integer("PRAGMA user_version");
  if (version == 0) {
    database.execute(schema);
    database.execute(fmt::format("PRAGMA user_version = {}", schema_version).c_str());
  } else if (version != schema_version) {
    throw Error(ErrorKind::damaged_index, "the commit index has another format; index again");
  }
  if (database.prepare("SELECT 1 FROM checkout WHERE epoch != ?").with(epoch).next()) {
    database.execute(
        "DELETE FROM tips; DELETE FROM commits; DELETE FROM changes; DELETE FROM paths;"
        "INSERT INTO words(words) VALUES('delete-all')");
  }
  return CommitIndex(std::move(database));
}

Tips tips_in(const Database& database) {
  Tips tips;
  for (Statement rows = database.prepare("SELECT revision, commit_number FROM tips"); rows.next();) {
    tips.emplace(rows.text(0), rows.integer(1));
  }
  return tips;
}

uint64_t add_tips(const CommitIndex& index, const vcs::Repository& repository,
                  const std::vector<std::string>& revisions, const Cancellation& cancellation) {
  Writer writer(index);
  Tips tips = tips_in(index.database());
  std::map<uint32_t, std::string> finished;
  std::vector<std::string> known;
  for (const auto& [revision, number] : tips) {
    finished.emplace(number, revision);
    known.push_back(revision);
  }
  uint64_t added = 0;
  std::multimap<uint32_t, std::string> unfinished;
  for (const std::string& revision : revisions) {
    if (!tips.emplace(revision, 0).second) continue;
    const std::string id =
        writer.number_of(revision) != 0 ? revision : repository.resolve(revision, "").value_or(revision);
    if (writer.number_of(id) == 0) {
      repository.walk(revision, known, [&](vcs::Commit& commit) {
        cancellation.check();
        added += writer.add(commit) ? 1 : 0;
        return true;
      });
      known.push_back(id);
    }
    unfinished.emplace(writer.number_of(id), revision);
  }
  for (const auto& [number, revision] : unfinished) {
    cancellation.check();
    writer.add_tip(revision, number, finished);
    finished.emplace(number, revision);
  }
  return added;
}

void remove_other_tips(const CommitIndex& index, const std::vector<std::string>& revisions) {
  const std::set<std::string> wanted(revisions.begin(), revisions.end());
  const Tips tips = tips_in(index.database());
  if (tips.size() == wanted.size()) return;
  Bitset kept(index.size());
  for (const auto& [revision, number] : tips) {
    if (wanted.contains(revision)) {
      kept |= index.ancestors(revision);
    } else {
      index.database().prepare("DELETE FROM tips WHERE revision = ?").with(revision).next();
    }
  }
  Writer(index).remove_all_but(kept);
}

}  // namespace

uint64_t update_commit_index(const fs::path& file, const vcs::Repository& repository,
                             const std::vector<std::string>& other_tips, const Cancellation& cancellation) {
  const vcs::Checkout checkout = repository.checked_out("");
  std::vector<std::string> revisions = other_tips;
  if (!checkout.revision.empty()) revisions.insert(revisions.begin(), checkout.revision);

  const CommitIndex index = open_for_writing(file, checkout.epoch);
  const uint64_t added = add_tips(index, repository, revisions, cancellation);
  remove_other_tips(index, revisions);
  index.database()
      .prepare("UPDATE checkout SET revision = ?1, epoch = ?2 WHERE revision != ?1 OR epoch != ?2")
      .with(checkout.revision, checkout.epoch)
      .next();
  index.database().execute("COMMIT");
  return added;
}

}  // namespace descry::history
