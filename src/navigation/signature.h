// Reads the signatures that the index stores as text.
#pragma once

#include <string_view>
#include <vector>

namespace descry::navigation {

// Of "(int a, B b = {1, 2})". A receiver such as `self` is not among them.
std::vector<std::string_view> parameters_of(std::string_view signature);

bool accepts_argument_count(std::string_view signature, size_t count);

// The word that names a C or C++ parameter's type: "Value" for "const llvm::Value *V".
std::string_view type_word_of(std::string_view parameter);

// Whether a prototype and a definition have the same types, whatever names and defaults they give.
bool have_same_parameters(std::string_view left, std::string_view right);

struct QualifiedName {
  std::string_view qualifier;  // The last one; may be empty.
  std::string_view name;
};

// At "::" or ".".
QualifiedName split_qualified(std::string_view name);

// Of a class's "ns::A, B<int>": ns and A, then B.
std::vector<QualifiedName> bases_of(std::string_view signature);

}  // namespace descry::navigation
