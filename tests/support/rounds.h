#pragma once

#include <cstdlib>

#include "base/text.h"

namespace descry::test {

// How often a seeded test repeats: `quick` times, or that many times DESCRY_THOROUGH for a long run.
inline unsigned rounds(unsigned quick) {
  const char* factor = std::getenv("DESCRY_THOROUGH");
  return quick * static_cast<unsigned>(factor == nullptr ? 1 : parse_integer(factor).value_or(1));
}

// The same in every quick run; a long run tries another.
inline unsigned seed() { return rounds(1); }

}  // namespace descry::test
