// Logs, blame, old revisions and commit search, for one session at a time.
//
// A path gets an answer only if the session's view holds it, or would hold it had it not been removed or
// renamed. Every other path, and every commit that touches no permitted project, throws `not_found` in the
// same words as a missing one. A failing client throws `unavailable`.
//
// A revision is "" for the default, an indexed branch or tag, or an id, branch or tag of the repository.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "history/results.h"
#include "lang/definition.h"
#include "service/files.h"
#include "service/session.h"

namespace descry::history {

// Thread-safe. Keep one for the life of the program, as it holds the caches.
class History {
 public:
  History();
  ~History();

  // Whether a repository covers a path of a permitted project. It starts no program.
  bool has_history(const service::Session& session, std::string_view path) const;
  // The same for many paths, as the repositories are now. It must not outlive the session.
  std::function<bool(std::string_view path)> has_history(const service::Session& session) const;

  // Whether the top of one lies at or below a directory, and it holds permitted files. Likewise.
  bool holds_repositories(const service::Session& session, std::string_view directory) const;
  // Of a file, following renames, or of a directory.
  Log log(const service::Session& session, std::string_view path, const LogOptions& options) const;
  // Throws `invalid_input` unless the file is text.
  Annotation annotate(const service::Session& session, std::string_view path,
                      std::string_view revision) const;

  // The number of logs and annotations that were dropped.
  size_t clear_caches() const;

 private:
  struct Caches;
  std::unique_ptr<Caches> caches_;
};

// Whether a revision is "", or an indexed branch or tag of the path's project.
bool is_indexed_revision(const service::Session& session, std::string_view path, std::string_view revision);
// From the index where it has that revision, which needs no repository. To diff two, see history/diff.h.
Version read(const service::Session& session, std::string_view path, std::string_view revision);
std::vector<lang::Definition> outline(const service::Session& session, const Version& version);
// A revision that will always give the file's indexed text; empty if that text is not committed.
std::string commit_of(const service::Session& session, std::string_view path);

// From the repository; directories first, then by name.
Listing list(const service::Session& session, std::string_view directory, std::string_view revision);
// For each entry of an indexed directory, the last commit that changed it, without its changes. It has no id
// where the commit index does not say, or for the subdirectories of a very large directory.
std::vector<vcs::Commit> last_commits(const service::Session& session, std::string_view directory,
                                      std::string_view revision,
                                      std::span<const service::DirectoryEntry> entries);

// From the commit index, newest first. The entries have no tags.
Log search_commits(const service::Session& session, const CommitQuery& query);

// Of the words that start with `prefix`, those that the most commits to the view's projects have.
std::vector<std::string> commonest_words(const service::Session& session, const store::View& view,
                                         std::string_view prefix, size_t limit);
// If the query has `hist` terms, a sentence for each repository of the view that they cannot search in full.
std::vector<std::string> search_gaps(const service::Session& session, const syntax::Query& query,
                                     const store::View& view);
// "2024-03-01" as the start of that day in UTC. Throws `invalid_input`.
int64_t parse_date(std::string_view text);

// The repositories that hold files of a permitted project, or of every one if `project` is empty.
// Past the first `most_described`, only their paths, systems and known problems.
std::vector<RepositoryStatus> repositories(const service::Session& session, std::string_view project = {},
                                           size_t most_described = SIZE_MAX);

}  // namespace descry::history
