// Cheap proofs that a use cannot mean a symbol. Most uses of a common name mean something else, and resolving
// one takes all that its file includes. Whatever is in doubt is not excluded.
#pragma once

#include <set>
#include <unordered_map>

#include "navigation/identities.h"
#include "navigation/imports.h"
#include "navigation/usage.h"

namespace descry::navigation {

class Exclusions {
 public:
  Exclusions(Workspace& workspace, Imports& imports, Identities& identities)
      : workspace_(workspace), imports_(imports), identities_(identities) {}

  // Without reading the file.
  bool excludes(store::DocumentId document, const Entity& target);
  bool excludes(const Cursor& name, const Entity& target);

 private:
  // The classes whose members a class may name: itself, its bases and those round it, going by names alone.
  struct Lineage {
    std::set<std::string_view> names;
    bool is_complete = true;
  };

  // To a source file, and so to the files joined with that.
  bool is_private(const Entity& target);
  // The target, and the declarations that may give it default arguments. Empty unless it is a C++ member.
  const std::vector<Entity>& signatures_of(const Entity& target);
  bool is_joined_with(store::DocumentId document, const SourceFile& other);
  const Lineage& lineage_of(std::string_view type);
  bool may_name_members(std::string_view type, const Entity& target);
  bool is_out_of_scope(const Cursor& name, const Usage& usage, const Entity& target);

  Workspace& workspace_;
  Imports& imports_;
  Identities& identities_;
  std::unordered_map<const store::BlockDefinition*, bool> private_;
  std::unordered_map<const store::BlockDefinition*, std::vector<Entity>> signatures_;
  std::unordered_map<std::string_view, Lineage> lineages_;
};

}  // namespace descry::navigation
