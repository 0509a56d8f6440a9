// Includes and imports: what a file names, and which files those are. No search path is known, so a name
// means the nearest file whose path ends with it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "navigation/import_graph.h"
#include "navigation/path_endings.h"
#include "navigation/workspace.h"

namespace descry::navigation {

struct Import {
  std::string target;  // As written.
  Range place;         // In the block's text.
};

std::vector<Import> imports_in(SourceFile& file, uint32_t block);

class Imports {
 public:
  explicit Imports(Workspace& workspace) : workspace_(workspace), endings_(workspace.view()) {}

  // Likeliest first.
  std::vector<store::DocumentId> resolve(const SourceFile& from, std::string_view target);
  // The likeliest file, or all those of a package.
  std::vector<store::DocumentId> follow(const SourceFile& from, std::string_view target);
  // What the file imports directly.
  ImportGraph::Files imported_by(store::DocumentId document);
  // The file itself and what it imports, directly or not. Valid until another file's is asked for.
  const Bitset& reach(SourceFile& from);
  // How many imports lead there.
  std::optional<unsigned> distance(SourceFile& from, store::DocumentId to);
  // Mostly cheaper than reach(), where the answer is yes.
  bool reaches_any(SourceFile& from, std::span<const store::DocumentId> files);

 private:
  struct Reached {
    store::DocumentId document;
    unsigned distance;
  };

  std::vector<store::DocumentId> find_file(const SourceFile& from, const std::string& path);
  std::vector<store::DocumentId> find_package(const SourceFile& from, std::string_view path) const;
  std::optional<store::DocumentId> find_sibling(const SourceFile& from, const std::string& name);

  Workspace& workspace_;
  PathEndings endings_;
  std::shared_ptr<ImportGraph> graph_;  // Fetched when first needed.
  std::unordered_map<store::DocumentId, std::vector<Reached>> reaches_;
  // One of those, also as a set.
  const std::vector<Reached>* latest_ = nullptr;
  Bitset is_reached_;
};

}  // namespace descry::navigation
