// Runs one query on one view. The index only narrows the candidates; the matcher decides.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/cancellation.h"
#include "lang/language.h"
#include "query/results.h"
#include "store/view.h"
#include "syntax/query.h"

namespace descry::query {

// Gives the documents, as a set of the catalog's size, whose history matches a `hist` term.
using HistoryMatcher = std::function<Bitset(const syntax::Term&, const store::View&)>;

struct SearchOptions {
  // Whether to search text taken out of archives and binaries.
  bool rendered_files = true;
  // If set, only documents that it accepts can match. Called from several threads.
  std::function<bool(store::DocumentId)> accepts;
  HistoryMatcher history;
};

// Not thread-safe, though it works on all cores. `languages` and `cancellation` must outlive it.
class Search {
 public:
  // Searches default revisions, unless the query or the view chooses others.
  // Throws `invalid_input` for a bad regex or an unknown type, kind or region.
  Search(const store::View& view, const syntax::Query& query, const lang::Languages& languages,
         const Cancellation& cancellation, SearchOptions options = {});
  Search(Search&&) noexcept;
  ~Search();

  const store::View& view() const;

  // Counts every matching file, and returns `count` of them from position `first`.
  Ranking rank(Order order, size_t first, size_t count);
  // The lines of one document that the query's terms match. The document must be in view.
  FileHit lines(store::DocumentId document, const LineOptions& options);
  // The same for each file of a page, on all cores.
  std::vector<FileHit> lines(std::span<const store::DocumentId> documents, const LineOptions& options);
  // Every matching file with its lines, in order of path and one at a time, until `visit` returns false.
  void for_each_file(const LineOptions& options, const std::function<bool(FileHit&)>& visit);

  // The plan, as an indented tree, with the index lookups for each term.
  std::string explain();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace descry::query
