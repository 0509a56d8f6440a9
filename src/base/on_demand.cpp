#include "base/on_demand.h"

#include <dlfcn.h>

#include "base/error.h"

namespace descry {

void* load_function(const char* library, const char* name) {
  void* const loaded = dlopen(library, RTLD_NOW);
  if (void* const function = loaded != nullptr ? dlsym(loaded, name) : nullptr) return function;
  throw Error(ErrorKind::unavailable, std::string("cannot load ") + dlerror());
}

}  // namespace descry
