#include "lang/table/table.h"

namespace descry::lang::table {

std::vector<const Description*> all() {
  std::vector<const Description*> descriptions;
  for (const std::span<const Description> group :
       {c_family(), compiled_languages(), managed_languages(), scripting_languages(), functional_languages(),
        wordy_languages(), machine_languages(), build_and_data_files(), documents()}) {
    for (const Description& description : group) descriptions.push_back(&description);
  }
  return descriptions;
}

}  // namespace descry::lang::table
