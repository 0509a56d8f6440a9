// Functions of a shared library that is loaded only when one is called. Every command waits for the
// libraries that it is linked with, and few use the heaviest.
#pragma once

namespace descry {

// The library stays loaded. Throws `unavailable` if either is missing.
void* load_function(const char* library, const char* name);

}  // namespace descry

// Hides the C function `name`, in this namespace, behind one that loads it. CMake's `descry_load_on_demand`
// names the library, and does not link it: a function left out is a link error.
#define DESCRY_ON_DEMAND(library, name)                                               \
  constexpr auto const name = [](auto... arguments) {                                 \
    static const auto function =                                                      \
        reinterpret_cast<decltype(&::name)>(::descry::load_function(library, #name)); \
    return function(arguments...);                                                    \
  }
