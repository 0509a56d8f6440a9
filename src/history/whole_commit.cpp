#include "history/whole_commit.h"

#include "history/access.h"
#include "history/version.h"

namespace descry::history {

Entry read_commit(const service::Session& session, std::string_view path, std::string_view revision) {
  const Subject subject = Subject::open(session, path, revision);
  std::optional<vcs::Commit> commit;
  if (!subject.revision.empty())
    commit = subject.repository().commit(subject.revision, subject.repository_path);
  std::optional<Entry> entry = commit ? subject.access.entry_for(std::move(*commit)) : std::nullopt;
  if (!entry) subject.throw_absent();
  entry->tags = subject.repository().own_tags(subject.revision, subject.repository_path);
  return std::move(*entry);
}

ChangeReader::ChangeReader(const service::Session& session, const Entry& entry,
                           std::span<const vcs::Change> changes)
    : commit_(entry.commit) {
  const std::optional<Mount> mount = mounts_of(session).around(entry.path);
  if (!mount || mount->path != entry.path) throw_missing(entry.path);
  access_ = std::make_unique<Access>(session, *mount);

  std::vector<vcs::FileRevision> files;
  for (const vcs::Change& change : changes) {
    files.push_back({commit_.revision_before(change), mount->to_repository(change.path_before())});
    files.push_back({commit_.revision_after(change), mount->to_repository(change.path)});
  }
  std::erase_if(files, [](const vcs::FileRevision& file) { return file.revision.empty(); });
  read_file_ = access_->repository().reader_for(files);
}

ChangeReader::~ChangeReader() = default;

Sides ChangeReader::read(const vcs::Change& change) const {
  return {read_side(change.path_before(), commit_.revision_before(change)),
          read_side(change.path, commit_.revision_after(change))};
}

Version ChangeReader::read_side(const std::string& path, const std::string& revision) const {
  if (revision.empty()) return {};
  access_->session().cancellation().check();
  if (!access_->serves(path)) throw_missing(path);
  std::optional<std::string> bytes = read_file_({revision, access_->mount().to_repository(path)});
  if (!bytes) throw_no_revision(path);
  Version version = decode(access_->session(), path, std::move(*bytes));
  version.revision = revision;
  return version;
}

}  // namespace descry::history
