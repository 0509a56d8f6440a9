#include "history/commit_hits.h"

#include "history/access.h"
#include "history/ancestry.h"
#include "history/commit_words.h"
#include "history/marker.h"
#include "syntax/wanted_terms.h"

namespace descry::history {

class CommitHits::InRepository {
 public:
  // `access` must have a commit index.
  InRepository(Access access, const syntax::Query& query)
      : access_(std::move(access)),
        index_(*access_.index()),
        ancestry_(index_, access_.session().view().catalog()) {
    const Bitset all = Bitset::full(matches_.size());
    for (const syntax::Term* term : wanted_terms(query, syntax::Field::hist)) {
      matches_ |= commits_matching(index_, *term, CommitPart::everything, all);
    }
  }

  const std::string& path() const { return access_.mount().path; }

  std::vector<Entry> of(const service::File& file, size_t count) {
    std::vector<Entry> entries;
    if (!access_.can_read(file.path())) return entries;
    Bitset candidates = matches_;
    candidates &= ancestry_.of(file.id());

    // Back through the file's names, each of which it had until some commit.
    std::string name = access_.mount().to_repository(file.path());
    for (uint32_t end = candidates.size(); entries.size() < count;) {
      const std::optional<Rename> arrival = index_.last_rename_to(name, end);
      index_.file_log(name, candidates, {arrival ? arrival->commit : 0, end}, [&](vcs::Commit& commit) {
        if (std::optional<Entry> entry = access_.entry_for(std::move(commit)))
          entries.push_back(std::move(*entry));
        return entries.size() < count;
      });
      if (!arrival || !access_.translate({.path = arrival->old_path})) break;
      name = arrival->old_path;
      end = arrival->commit;
    }
    return entries;
  }

 private:
  Access access_;
  const CommitIndex& index_;
  Ancestry ancestry_;
  Bitset matches_{index_.size()};
};

CommitHits::CommitHits(const service::Session& session, const syntax::Query& query)
    : session_(session), query_(query), registry_(read_registry(session.data())) {}

CommitHits::~CommitHits() = default;

std::vector<Entry> CommitHits::of(const service::File& file, size_t count) {
  const auto repository = covering(registry_, file.path());
  if (repository == registry_.end()) return {};
  if (!current_ || current_->path() != repository->first) enter(repository->first);
  return current_ ? current_->of(file, count) : std::vector<Entry>();
}

void CommitHits::enter(const std::string& repository_path) {
  current_.reset();
  std::optional<Mount> mount = mounts_of(session_).around(repository_path);
  if (!mount || mount->path != repository_path) return;
  Access access(session_, std::move(*mount));
  if (access.index() != nullptr) current_ = std::make_unique<InRepository>(std::move(access), query_);
}

}  // namespace descry::history
