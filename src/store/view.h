// The part of a snapshot that one request may see. Counting, ranking and suggesting all go through it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/bitset.h"
#include "store/snapshot.h"

namespace descry::store {

// Cheap to copy. It can only be narrowed.
class View {
 public:
  // Every project, in every revision.
  explicit View(std::shared_ptr<const Snapshot> snapshot);

  View of_projects(const std::function<bool(const Project&)>& keep) const;
  // One revision of each project that has it; "" is each project's default.
  View at_revision(std::string_view name) const;
  bool is_at_one_revision() const { return is_at_one_revision_; }

  const Snapshot& snapshot() const { return *snapshot_; }
  const Catalog& catalog() const { return *snapshot_->catalog; }
  std::vector<const Project*> projects() const;

  bool contains(DocumentId document) const {
    return is_whole_ || revision_sets_.test(catalog().document(document).revision_set);
  }
  // Whether nothing is hidden, so that contains() is always true.
  bool is_whole() const { return is_whole_; }
  // Equal for two views of one snapshot only if they contain the same documents.
  std::string_view fingerprint() const { return bytes_of(revision_sets_.words()); }
  // Whether a document in view has this block's text.
  bool contains_block(uint32_t segment, BlockId block) const;
  // The first document in view with this path.
  std::optional<DocumentId> find(std::string_view path) const;

 private:
  View narrowed(const std::function<bool(const RevisionSet&)>& keep) const;

  std::shared_ptr<const Snapshot> snapshot_;
  Bitset projects_;
  Bitset revision_sets_;
  bool is_whole_ = true;
  bool is_at_one_revision_ = false;
};

}  // namespace descry::store
