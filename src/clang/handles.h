// Ownership of libclang's objects.
#pragma once

#include <clang-c/Index.h>

#include <memory>
#include <string>

namespace descry::clang {

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

// Copies the string and frees it.
inline std::string take(CXString string) {
  const char* characters = clang_getCString(string);
  std::string copy = characters == nullptr ? "" : characters;
  clang_disposeString(string);
  return copy;
}

}  // namespace descry::clang
