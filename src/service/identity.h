#pragma once

#include <string>
#include <vector>

namespace descry::service {

// Who is asking.
struct Identity {
  std::string name;  // Empty if not signed in.
  std::vector<std::string> groups;
  bool is_admin = false;  // May change things; it grants no reading.
  bool is_owner = false;  // At a terminal, and able to read the data directory anyway: no rule applies.

  bool signed_in() const { return !name.empty(); }
  static Identity owner() { return {.is_admin = true, .is_owner = true}; }
};

}  // namespace descry::service
