// Puts the answer first: a definition before its uses, a type or function before a local, exact case before
// other cases, whole words before parts, and real code before tests, vendored and generated files.
// It reads postings and the catalog, never text, and nothing outside a document affects its score.
#pragma once

#include <cstdint>
#include <vector>

#include "query/plan.h"

namespace descry::query {

class Scorer {
 public:
  Scorer(const Plan& plan, const store::Snapshot& snapshot);

  // Thread-safe. `blob` is null for a document without one.
  float score(store::DocumentId document, const store::Blob* blob) const;
  bool defines(store::DocumentId document) const;

 private:
  // What one document has of one term's subject.
  struct Evidence {
    uint8_t definition : 6 = 0;  // The weight of its best definition.
    uint8_t has_whole_word : 1 = 0;
    uint8_t has_exact_word : 1 = 0;
  };
  struct ScoredTerm {
    const TextTerm& term;
    std::vector<Evidence> evidence;  // By document; empty without a subject.
  };

  void gather(ScoredTerm& scored, uint32_t segment) const;

  const store::Snapshot& snapshot_;
  std::vector<ScoredTerm> terms_;
};

}  // namespace descry::query
