// SCIP's symbols: "local 7", or a package and a chain of descriptors, as in "npm . pets 1.0 Dog#bark()."
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace descry::scip {

enum class Suffix : uint8_t { namespace_, type, term, meta, macro, method, type_parameter, parameter };

struct Descriptor {
  std::string_view name;  // Without the backticks round it.
  Suffix suffix = Suffix::term;
  std::string_view owner;  // The symbol without this descriptor.
};

// It means something only within its document, and has no name.
constexpr bool is_local(std::string_view symbol) { return symbol.starts_with("local "); }

// None for a local or malformed symbol.
std::optional<Descriptor> last_descriptor(std::string_view symbol);

}  // namespace descry::scip
