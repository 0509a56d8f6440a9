// The one record that every source of definitions produces.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.h"

namespace descry::lang {

// Stored in the index: add at the end.
enum class Kind : uint8_t {
  function,  // In C++, member functions too.
  method,
  class_,
  struct_,
  union_,
  interface,
  enum_,
  enumerator,
  typedef_,
  namespace_,
  module,
  macro,
  variable,
  constant,
  member,
  local,
  argument,
  label,
  target,       // Of a build file.
  section,      // Of a document or a data file.
  declaration,  // A prototype, forward declaration or `extern`: `defs:` leaves these out.
};
constexpr size_t kind_count = static_cast<size_t>(Kind::declaration) + 1;

// As in `kind:` and in labels: "class", "local".
std::string_view name_of(Kind kind);
std::optional<Kind> kind_named(std::string_view name);

constexpr bool is_type(Kind kind) { return kind >= Kind::class_ && kind <= Kind::enum_; }
// Whether lines inside are labelled "in name()".
constexpr bool is_callable(Kind kind) { return kind == Kind::function || kind == Kind::method; }
constexpr bool is_local(Kind kind) {
  return kind == Kind::local || kind == Kind::argument || kind == Kind::label;
}

struct Definition {
  std::string name;  // Unqualified: "getType", "~Value", "operator <<".
  Kind kind = Kind::variable;
  Range place;            // Where the name stands in the text; within one line, and never empty.
  uint32_t line = 0;      // Of `place`, from 1.
  uint32_t end_line = 0;  // Of its body; for a local, the last line where it is visible. At least `line`.
  std::string container;  // The owning class or namespace, unqualified; empty for locals and at top level.
  std::string signature;  // A callable's or macro's "(parameters)"; a class's bases, comma-separated.
  bool operator==(const Definition&) const = default;
};

}  // namespace descry::lang
