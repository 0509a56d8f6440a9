// Which files each file imports, as far as any question has worked that out. Most questions about C and C++
// need the same few hundred headers.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "store/catalog.h"

namespace descry::navigation {

// Thread-safe.
class ImportGraph {
 public:
  using Files = std::span<const store::DocumentId>;

  explicit ImportGraph(size_t documents) : by_document_(documents) {}

  // Nothing if it is not known yet.
  std::optional<Files> find(store::DocumentId document) const {
    const store::DocumentId* list = by_document_[document].load(std::memory_order_acquire);
    return list == nullptr ? std::nullopt : std::optional(Files(list + 1, *list));
  }

  // Hints that find() will soon be asked.
  void prefetch(store::DocumentId document) const {
    __builtin_prefetch(by_document_[document].load(std::memory_order_relaxed));
  }

  Files add(store::DocumentId document, Files imported) {
    const std::scoped_lock lock(mutex_);
    if (const std::optional<Files> known = find(document)) return *known;
    store::DocumentId* list =
        std::pmr::polymorphic_allocator<store::DocumentId>(&lists_).allocate(imported.size() + 1);
    *list = imported.size();
    std::copy(imported.begin(), imported.end(), list + 1);
    by_document_[document].store(list, std::memory_order_release);
    return {list + 1, imported.size()};
  }

 private:
  std::vector<std::atomic<const store::DocumentId*>> by_document_;  // Each list starts with its size.
  std::mutex mutex_;
  std::pmr::monotonic_buffer_resource lists_;
};

}  // namespace descry::navigation
