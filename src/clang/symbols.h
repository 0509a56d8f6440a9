// SCIP symbols for Clang's declarations: the same in every translation unit, and different for overloads.
#pragma once

#include <clang-c/Index.h>

#include <string>

namespace descry::clang {

// Empty if the entity has no identity. `home` is the real path of the file that first declares it.
std::string symbol_of(CXCursor declaration, std::string_view name, std::string_view home);

}  // namespace descry::clang
