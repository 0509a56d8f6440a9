#include "base/scratch_directory.h"

#include <cstdlib>

#include "base/error.h"

namespace descry {

ScratchDirectory::ScratchDirectory() {
  std::string name = fs::temp_directory_path() / "descry-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error("create", name);
  path_ = fs::canonical(name);
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace descry
