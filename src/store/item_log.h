// The values of items 0, 1, 2... in turn, waiting to be inverted. In chunks, so that growing copies nothing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace descry::store {

class ItemLog {
 public:
  void add_item(std::span<const uint32_t> values) {
    if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() <= values.size()) {
      chunks_.emplace_back().reserve(std::max(chunk_size, values.size() + 1));
    }
    chunks_.back().push_back(static_cast<uint32_t>(values.size()));
    chunks_.back().insert(chunks_.back().end(), values.begin(), values.end());
    value_count_ += values.size();
    ++item_count_;
  }

  uint32_t item_count() const { return item_count_; }
  size_t value_count() const { return value_count_; }

  // Calls `visit(item, value)` in the order of adding.
  template <class Visit>
  void for_each(const Visit& visit) const {
    uint32_t item = 0;
    for (const std::vector<uint32_t>& chunk : chunks_) {
      for (size_t at = 0; at < chunk.size(); at += chunk[at] + 1, ++item) {
        for (const uint32_t value : std::span(chunk).subspan(at + 1, chunk[at])) visit(item, value);
      }
    }
  }

 private:
  static constexpr size_t chunk_size = size_t{1} << 17;

  std::vector<std::vector<uint32_t>> chunks_;
  size_t value_count_ = 0;
  uint32_t item_count_ = 0;
};

}  // namespace descry::store
