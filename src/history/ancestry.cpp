#include "history/ancestry.h"

namespace descry::history {

const Bitset& Ancestry::of(store::DocumentId id) {
  const auto [entry, is_new] = by_revision_set_.try_emplace(catalog_.document(id).revision_set, size_);
  if (is_new) {
    for (const uint32_t revision : catalog_.revision_set(id).revisions) {
      entry->second |= of_tip(catalog_.project(id).revisions[revision].commit);
    }
  }
  return entry->second;
}

const Bitset& Ancestry::of_tip(const std::string& commit) {
  const auto [entry, is_new] = by_tip_.try_emplace(commit);
  if (is_new) entry->second = index_.ancestors(commit);
  return entry->second;
}

}  // namespace descry::history
