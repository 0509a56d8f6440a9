#pragma once

#include "base/file.h"

namespace descry {

// With its links resolved as far as it exists and can be read.
inline fs::path real_path(const fs::path& path) {
  std::error_code unreadable;
  const fs::path real = fs::weakly_canonical(path, unreadable);
  return unreadable ? path : real;
}

}  // namespace descry
