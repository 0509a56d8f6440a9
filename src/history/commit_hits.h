// The commits to show under each file that a query with `hist` terms has found.
#pragma once

#include <memory>
#include <vector>

#include "history/registry.h"
#include "history/results.h"
#include "service/files.h"
#include "syntax/query.h"

namespace descry::history {

// Keep one for a whole list of results: it stays in a repository until a file lies in another.
// Its arguments must outlive it.
class CommitHits {
 public:
  CommitHits(const service::Session& session, const syntax::Query& query);
  ~CommitHits();

  // The newest matches, at most `count`, in the file's own log. Each has only its change to this file.
  std::vector<Entry> of(const service::File& file, size_t count);

 private:
  class InRepository;

  void enter(const std::string& repository_path);

  const service::Session& session_;
  const syntax::Query& query_;
  Registry registry_;
  std::unique_ptr<InRepository> current_;
};

}  // namespace descry::history
