// What the tokens round a name say about it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "navigation/source_file.h"

namespace descry::navigation {

enum class Access : uint8_t {
  plain,
  scope,        // After `::`.
  dot,          // After `.` or `?.`.
  arrow,        // After `->`.
  designator,   // `{.name = ...}`
  initializer,  // `Widget() : name(...)`
  label,        // After `goto`.
};

struct Usage {
  std::string_view name;
  Access access = Access::plain;
  Cursor owner;                // The last token before `::`, `.` or `->`.
  std::string_view qualifier;  // The owner, if it is a name.
  bool wants_type = false;
  bool is_tagged = false;  // After `struct` and the like, so no typedef.
  bool is_call = false;
  std::optional<std::vector<Cursor>> arguments;  // The last token of each.

  // Whether a function takes this many arguments; true of anything else.
  bool fits(const Entity& entity) const;
  bool is_member() const { return access >= Access::dot && access <= Access::initializer; }
};

// A word, less any sigil.
std::string_view name_at(const Cursor& word);

// The `(` that calls the name, perhaps after template arguments; or none.
Cursor call_after(const Cursor& name);

// The name before template arguments that end at `last`, or else `last` itself.
Cursor before_template_arguments(const Cursor& last);

// The bracket that is open at a token; none if that is far away.
Cursor enclosing_bracket(const Cursor& inner);

Usage usage_at(const Cursor& name);

}  // namespace descry::navigation
