// Where each distinct content is stored, in about ten bytes of memory apiece: the keys themselves stay in
// the previous segments and in scratch space.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/scratch.h"
#include "indexer/previous_index.h"

namespace descry::indexer {

struct StoredContent {
  store::BlobAddress address;
  std::string problem;  // What went wrong when it was analysed.
  bool worth_retrying = false;
};

// Thread-safe.
class KnownContents {
 public:
  // `most_added` counts the calls of find_or_store().
  KnownContents(const PreviousIndex& previous, Scratch& scratch, size_t most_added);

  std::optional<StoredContent> find(Hash128 key);
  // Calls `store` unless the key is known. Another thread with the same key waits for it.
  StoredContent find_or_store(Hash128 key, const std::function<StoredContent()>& store);

 private:
  // The previous index's blobs come first, then those added.
  using Number = uint32_t;
  struct Added {
    Hash128 key;
    store::BlobAddress address;
    uint64_t problem_offset = 0;
    uint32_t problem_size = 0;
    bool worth_retrying = false;
  };
  // Hashes and compares numbers by their keys.
  struct ByKey {
    using is_transparent = void;
    size_t operator()(auto content) const { return known->key_of(content).low; }
    bool operator()(auto left, auto right) const { return known->key_of(left) == known->key_of(right); }
    const KnownContents* known;
  };

  static Hash128 key_of(Hash128 key) { return key; }
  Hash128 key_of(Number number) const;
  Number previous_count() const { return segment_starts_.back(); }
  store::BlobAddress previous_address(Number number) const;
  Added added(Number number) const;
  void load_previous(const std::function<bool(Hash128)>& is_wanted);
  void add(Hash128 key, const StoredContent& content);

  const PreviousIndex& previous_;
  Scratch& scratch_;
  uint64_t added_start_;
  bool searches_previous_;
  std::vector<Number> segment_starts_{0};
  std::array<std::mutex, 4096> storing_;  // By key.
  std::mutex mutex_;
  Number added_count_ = 0;
  boost::unordered_flat_set<Number, ByKey, ByKey> numbers_{0, ByKey{this}, ByKey{this}};
};

}  // namespace descry::indexer
