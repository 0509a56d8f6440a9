#include "lang/table/table.h"

namespace descry::lang::table {

std::vector<const Description*> all() {
  std::vector<const Description*> descriptions;
  for (const std::span<const Description> group : {c_family(), documents()}) {
    for (const Description& description : group) descriptions.push_back(&description);
  }
  return descriptions;
}

}  // namespace descry::lang::table
