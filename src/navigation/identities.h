// Which declarations and definitions are one symbol, and what sort of symbol that is.
#pragma once

#include <map>

#include "navigation/workspace.h"

namespace descry::navigation {

bool is_header(std::string_view path);
// Whether only its own file can use a C or C++ function or variable.
bool is_static(const Entity& entity);
bool is_constructor(const Entity& entity);
// Judged from these two alone: a prototype and a definition that fits it, or a namespace opened twice.
bool look_like_one_symbol(const Entity& left, const Entity& right);

class Identities {
 public:
  explicit Identities(Workspace& workspace) : workspace_(workspace) {}

  // The nearest definition of what a declaration declares; failing that, the entity itself.
  Entity definition_of(const Entity& entity);
  // Whether `entity` is, or declares, `definition`.
  bool is_same(const Entity& entity, const Entity& definition);
  // Whether all that have the name are one symbol.
  bool is_unambiguous(std::string_view name);
  // False if no class has such a member, which saves working out classes.
  bool may_be_member(std::string_view name, bool must_be_type);
  bool is_member(const Entity& entity);
  // The definitions of a name in a class or namespace.
  const std::vector<Entity>& owned_by(std::string_view container, std::string_view name);

 private:
  Workspace& workspace_;
  std::unordered_map<const store::BlockDefinition*, Entity> definitions_;
  std::unordered_map<std::string_view, bool> unambiguous_;
  std::map<std::pair<std::string_view, bool>, bool> member_names_;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<Entity>> owned_;
};

}  // namespace descry::navigation
