#include <algorithm>
#include <unordered_map>

#include "history/caches.h"
#include "history/paging.h"
#include "service/files.h"

namespace descry::history {
namespace {

// Takes a log's commits, newest first, and gives each tag to its own commit or else to the newest before it.
class Tagger {
 public:
  void see(const vcs::Commit& commit) {
    positions_.emplace(commit.id, oldest_so_far_.size());
    oldest_so_far_.push_back(
        std::min(commit.commit_time, oldest_so_far_.empty() ? commit.commit_time : oldest_so_far_.back()));
  }

  void attach(const std::vector<vcs::Tag>& tags, size_t start, std::vector<Entry>& page) const {
    for (const vcs::Tag& tag : tags) {
      const auto own = positions_.find(tag.commit);
      const size_t position =
          own != positions_.end()
              ? own->second
              : std::lower_bound(oldest_so_far_.begin(), oldest_so_far_.end(), tag.time, std::greater()) -
                    oldest_so_far_.begin();
      if (position >= start && position - start < page.size())
        page[position - start].tags.push_back(tag.name);
    }
  }

 private:
  std::unordered_map<std::string, size_t> positions_;
  std::vector<int64_t> oldest_so_far_;
};

// The log ends where the file came from somewhere that the session may not look.
void page_file(const Subject& file, const std::vector<vcs::Commit>& commits, Pager& pager, Tagger& tagger) {
  for (const vcs::Commit& commit : commits) {
    const std::optional<vcs::Change> change = file.access.translate(commit.changes.front());
    if (!change) break;
    tagger.see(commit);
    pager.add([&] {
      Entry entry{commit, change->path,
                  change->kind != vcs::Change::Kind::deleted && file.access.can_read(change->path)};
      entry.commit.changes = {*change};
      return entry;
    });
  }
}

void page_directory(const Subject& directory, bool needs_total, Pager& pager, Tagger& tagger) {
  const Access& access = directory.access;
  const bool is_permitted = access.permits_all_of(directory.path);
  const auto take = [&](vcs::Commit& commit) {
    access.session().cancellation().check();
    if (!is_permitted && !access.entry_for(commit)) return true;
    if (!pager.has_more()) tagger.see(commit);
    pager.add([&] {
      std::optional<Entry> shown = access.entry_for(commit);
      commit.changes.clear();
      Entry entry = shown ? std::move(*shown) : Entry{commit};
      entry.path = directory.path;
      return entry;
    });
    return needs_total || !pager.has_more();
  };
  directory.repository().directory_log(directory.revision, directory.repository_path, take);
}

// For a directory that is in no repository but holds some.
Log combined_log(const service::Session& session, std::string_view path, const LogOptions& options) {
  return search_commits(session, {.path = std::string(path),
                                  .start = options.start,
                                  .count = options.count,
                                  .needs_total = options.needs_total});
}

// Most clients give no log for a file that the revision lacks. So it starts with the commit that removed the
// file, and the subject moves to just before that.
std::vector<vcs::Commit> step_before_removal(Subject& file) {
  const CommitIndex* index = file.access.index();
  if (index == nullptr) return {};
  const std::string& path = file.repository_path;
  Bitset commits = index->touching(path);
  commits &= index->ancestors("");
  uint32_t last = 0;
  commits.for_each([&](uint32_t number) { last = number; });
  vcs::Commit commit = index->commit(last);
  for (const vcs::Change& change : commit.changes) {
    const bool removes =
        change.kind == vcs::Change::Kind::deleted || change.kind == vcs::Change::Kind::renamed;
    if (!removes || change.path_before() != path) continue;
    file.revision = commit.revision_before(change);
    commit.changes = {{vcs::Change::Kind::deleted, path, "", "", change.old_revision}};
    return {commit};
  }
  return {};
}

}  // namespace

Log History::log(const service::Session& session, std::string_view path, const LogOptions& options) const {
  std::optional<Subject> found = Subject::find(session, path, options.revision);
  if (!found && holds_repositories(session, service::normalize_path(path)))
    return combined_log(session, path, options);
  Subject subject = found ? std::move(*found) : Subject::open(session, path, options.revision);

  Pager pager(options.start, options.count);
  Tagger tagger;
  if (!subject.is_directory) {
    if (options.revision.empty() && caches_->file_log(subject)->empty()) {
      page_file(subject, step_before_removal(subject), pager, tagger);
    }
    page_file(subject, *caches_->file_log(subject), pager, tagger);
  } else if (!subject.revision.empty()) {
    page_directory(subject, options.needs_total, pager, tagger);
  }
  Log log = pager.finish(!subject.is_directory || options.needs_total);
  log.is_directory = subject.is_directory;
  if (!log.entries.empty()) tagger.attach(*caches_->tags_of(subject), options.start, log.entries);
  if (!log.has_more && subject.checkout.is_shallow) {
    log.notes.emplace_back("This is a shallow clone, so older commits are missing.");
  }
  return log;
}

}  // namespace descry::history
