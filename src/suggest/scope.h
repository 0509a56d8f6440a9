// The files that suggestions may come from. Nothing outside it is offered or counted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "service/session.h"

namespace descry::suggest {

class Scope {
 public:
  explicit Scope(store::View view) : view_(std::move(view)) {}
  // At the default revisions, unless the selection names another.
  Scope(const service::Session& session, const service::Selection& selection);

  const store::View& view() const { return view_; }
  const store::Catalog& catalog() const { return view_.catalog(); }
  void keep_only(Bitset documents) { documents_ = std::move(documents); }
  bool contains(store::DocumentId id) const {
    return view_.contains(id) && (!documents_ || documents_->test(id));
  }

  // Calls `visit(document)` for each in scope that has the blob.
  template <class Visit>
  void for_each_document(store::BlobAddress blob, const Visit& visit) const {
    for (const store::DocumentId id : catalog().documents_of(blob)) {
      if (contains(id)) visit(id);
    }
  }

 private:
  store::View view_;
  std::optional<Bitset> documents_;
};

// Counts files, and notes their projects.
class FileTally {
 public:
  void add(const store::Catalog& catalog, store::DocumentId document);
  uint64_t files() const { return files_; }
  std::vector<std::string> projects(const store::Catalog& catalog) const;

 private:
  uint64_t files_ = 0;
  std::vector<uint32_t> projects_;  // With repeats, but none side by side.
};

// Sorts, and drops all but the first `limit`.
template <class Item>
void keep_best(std::vector<Item>& items, size_t limit) {
  const auto end = items.begin() + std::min(limit, items.size());
  std::partial_sort(items.begin(), end, items.end());
  items.erase(end, items.end());
}

}  // namespace descry::suggest
