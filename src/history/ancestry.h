// The commits that lie behind each indexed document.
#pragma once

#include <string>
#include <unordered_map>

#include "history/commit_index.h"
#include "store/catalog.h"

namespace descry::history {

// Its arguments must outlive it.
class Ancestry {
 public:
  Ancestry(const CommitIndex& index, const store::Catalog& catalog) : index_(index), catalog_(catalog) {}

  // The ancestors of every revision that holds the document.
  const Bitset& of(store::DocumentId id);

 private:
  const Bitset& of_tip(const std::string& commit);

  const CommitIndex& index_;
  const store::Catalog& catalog_;
  size_t size_ = index_.size();
  std::unordered_map<std::string, Bitset> by_tip_;
  std::unordered_map<uint32_t, Bitset> by_revision_set_;
};

}  // namespace descry::history
