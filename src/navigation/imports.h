// Includes and imports: what a file names, and which files those are. No search path is known, so a name
// means the nearest file whose path ends with it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "navigation/workspace.h"

namespace descry::navigation {

struct Import {
  std::string target;  // As written.
  Range place;         // In the block's text.
};

std::vector<Import> imports_in(SourceFile& file, uint32_t block);

class Imports {
 public:
  explicit Imports(Workspace& workspace) : workspace_(workspace) {}

  // Likeliest first.
  std::vector<store::DocumentId> resolve(const SourceFile& from, std::string_view target);
  // The likeliest file, or all those of a package.
  std::vector<store::DocumentId> follow(const SourceFile& from, std::string_view target);
  // How many imports lead from one file to another, if any do.
  std::optional<unsigned> distance(SourceFile& from, store::DocumentId to);

 private:
  using Distances = std::unordered_map<store::DocumentId, unsigned>;

  std::vector<store::DocumentId> find_file(const SourceFile& from, const std::string& path);
  std::vector<store::DocumentId> find_package(const SourceFile& from, std::string_view path) const;
  const std::vector<store::DocumentId>& ending_with(const std::string& path);
  const std::vector<store::DocumentId>& imported_by(SourceFile& file);

  Workspace& workspace_;
  std::unordered_map<std::string, std::vector<store::DocumentId>> by_ending_;
  std::unordered_map<store::DocumentId, std::vector<store::DocumentId>> imported_;
  std::unordered_map<store::DocumentId, Distances> distances_;
};

}  // namespace descry::navigation
