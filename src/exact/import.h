// SCIP files in, a new overlay out.
#pragma once

#include <string>
#include <vector>

#include "store/data_directory.h"

namespace descry::exact {

struct Source {
  fs::path file;
  std::string name;  // As the user gave it. The file's paths may start from its directory.
};

struct ImportSummary {
  uint64_t files = 0;
  uint64_t names = 0;
  // What was left out.
  std::vector<std::string> changed;
  std::vector<std::string> not_indexed;
};

// Replaces all that was imported before; of two documents for one file, the first that fits is taken. If any
// of the files is bad, or describes nothing that is indexed, it throws and leaves the old overlay in place.
ImportSummary import_scip(const store::DataDirectory& data, const std::vector<Source>& sources);

}  // namespace descry::exact
