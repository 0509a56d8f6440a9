#pragma once

#include "base/file.h"

namespace descry {

// A new, private directory among the temporary files. It is removed with its contents.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace descry
