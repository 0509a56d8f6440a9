// Fast non-cryptographic hashes (XXH3). Their values are part of the index format.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace descry {

struct Hash128 {
  uint64_t low = 0;
  uint64_t high = 0;
  auto operator<=>(const Hash128&) const = default;
};

uint64_t hash64(std::string_view bytes, uint64_t seed = 0);
Hash128 hash128(std::string_view bytes, uint64_t seed = 0);

}  // namespace descry
