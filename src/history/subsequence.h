// A longest common subsequence, by the O(NP) algorithm of Wu, Manber, Myers and Miller, within a budget.
// The dtl library has the same algorithm, but no budget, and Clang rejects its headers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace descry::history {

// Positions in the first and in the second sequence, both ascending.
using Pairs = std::vector<std::pair<uint32_t, uint32_t>>;

// Nothing if it takes more than `steps`, which bound both time and memory.
std::optional<Pairs> common_subsequence(std::span<const uint32_t> first, std::span<const uint32_t> second,
                                        int64_t steps);

}  // namespace descry::history
