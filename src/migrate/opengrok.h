// Turns OpenGrok's configuration.xml into descry's TOML. The result never shows more than the original did.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descry::migrate {

struct Import {
  std::string toml;
  std::vector<std::string> left_out;  // One line for each thing that could not be carried over.
};

// Looks at the source root and the plug-in directory, if this machine has them. `name` is for errors.
Import import_opengrok(std::string_view xml, std::string_view name);

}  // namespace descry::migrate
