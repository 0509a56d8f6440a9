// Reads the signatures that the index stores as text.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace descry::navigation {

// As much of a C or C++ parameter's type as tells overloads apart.
struct ParameterType {
  std::string_view word;  // "Value" for "const llvm::Value *V".
  uint32_t indirections = 0;
  bool is_pointer = false;
  bool operator==(const ParameterType& other) const {
    return word == other.word && indirections == other.indirections;
  }
};

// Of "(int a, B b = {1, 2})". A receiver such as `self` is not among them.
struct Parameters {
  explicit Parameters(std::string_view signature);
  bool accept(size_t arguments) const { return fewest <= arguments && arguments <= most; }

  std::vector<ParameterType> types;
  size_t fewest = 0;
  size_t most = 0;
};

struct QualifiedName {
  std::string_view qualifier;  // The last one; may be empty.
  std::string_view name;
};

// At "::" or ".".
QualifiedName split_qualified(std::string_view name);

// Of a class's "ns::A, B<int>": ns and A, then B.
std::vector<QualifiedName> bases_of(std::string_view signature);

}  // namespace descry::navigation
