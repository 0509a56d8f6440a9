#include <cstdint>
#include <cstdlib>

#include "invariants.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const std::string_view language : {"c", "cxx", "objective-c"}) {
    if (!descry::cfamily::are_well_formed(descry::cfamily::definitions_in(text, language), text))
      std::abort();
  }
  return 0;
}
