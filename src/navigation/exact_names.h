// What a compiler said a name means. It knows nothing of a file that has changed since, or is out of view,
// and the callers then use their own rules.
#pragma once

#include <optional>
#include <vector>

#include "navigation/workspace.h"

namespace descry::navigation {

class ExactNames {
 public:
  explicit ExactNames(Workspace& workspace) : workspace_(workspace) {}

  // The definitions of what the name means, or failing those its declarations; nearest first, one to a file.
  std::vector<Entity> meanings_of(const Cursor& name);
  // None unless the compiler saw both.
  std::optional<bool> means(const Cursor& name, const Entity& target);
  // The entity's uses that a search for its name, within its scope, may miss.
  std::vector<Cursor> stray_uses_of(const Entity& entity);

 private:
  // None if the file has changed.
  Cursor cursor_at(const exact::Mention& mention);
  std::vector<Entity> entities_of(exact::SymbolId symbol, const SourceFile& from);

  Workspace& workspace_;
};

// Also of `Value() = default;`, which the index has as a declaration.
bool is_compiled_definition(const Entity& entity);
// None unless the compiler saw both.
std::optional<bool> are_one_symbol(const Entity& left, const Entity& right);

}  // namespace descry::navigation
