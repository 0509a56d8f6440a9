#include "support/temporary_directory.h"

#include <fcntl.h>

#include <cstdlib>

#include "base/error.h"

namespace descry::test {

TemporaryDirectory::TemporaryDirectory() {
  std::string name = fs::temp_directory_path() / "descry-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error("create", name);
  path_ = fs::canonical(name);
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryDirectory::write(const fs::path& name, std::string_view contents) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  write_all(FileDescriptor(file, O_WRONLY | O_CREAT | O_TRUNC).get(), file.native(), contents);
  return file;
}

}  // namespace descry::test
