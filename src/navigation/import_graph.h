// Which files each file imports, as far as any question has worked that out. Most questions about C and C++
// need the same few hundred headers.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

#include "store/catalog.h"

namespace descry::navigation {

// Thread-safe.
class ImportGraph {
 public:
  using Files = std::vector<store::DocumentId>;

  explicit ImportGraph(size_t documents) : by_document_(documents) {}

  // Null if it is not known yet.
  const Files* find(store::DocumentId document) const {
    return by_document_[document].load(std::memory_order_acquire);
  }

  const Files& add(store::DocumentId document, Files imported) {
    const std::scoped_lock lock(mutex_);
    if (find(document) == nullptr)
      by_document_[document].store(&lists_.emplace_back(std::move(imported)), std::memory_order_release);
    return *find(document);
  }

 private:
  std::vector<std::atomic<const Files*>> by_document_;
  std::mutex mutex_;
  std::deque<Files> lists_;
};

}  // namespace descry::navigation
