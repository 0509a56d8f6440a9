// A commit, and the files that it changed. Paths, revisions and failures are as in history/history.h.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "history/results.h"
#include "service/session.h"

namespace descry::history {

class Access;

// Of the repository that holds `path`, which is a file or a directory.
Entry read_commit(const service::Session& session, std::string_view path, std::string_view revision);

// The side on which the file does not exist has no path and no language.
struct Sides {
  Version before;
  Version after;
};

// Reads some of a commit's changes, opening its repository once. The session and the entry must outlive it.
class ChangeReader {
 public:
  ChangeReader(const service::Session& session, const Entry& entry, std::span<const vcs::Change> changes);
  ~ChangeReader();

  // Of one of those changes. If it throws, as for a file that is named but not served, others can still be
  // read.
  Sides read(const vcs::Change& change) const;

 private:
  Version read_side(const std::string& path, const std::string& revision) const;

  const vcs::Commit& commit_;
  std::unique_ptr<Access> access_;
  vcs::FileReader read_file_;
};

}  // namespace descry::history
