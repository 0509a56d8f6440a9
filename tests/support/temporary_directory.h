#pragma once

#include <string_view>

#include "base/file.h"

namespace descry::test {

// A fresh directory, removed with its contents at the end of the test.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const fs::path& path() const { return path_; }
  // Makes parent directories as needed, and returns the file's full path.
  fs::path write(const fs::path& name, std::string_view contents) const;

 private:
  fs::path path_;
};

}  // namespace descry::test
