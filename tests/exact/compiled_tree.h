// A tree that is indexed by the real program, and asked about places that are named by the text there.
#pragma once

#include <gmock/gmock.h>

#include "base/subprocess.h"
#include "fixture/indexed_tree.h"
#include "navigation/navigation.h"
#include "scip/document.h"

namespace descry::test {

using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;

fs::path descry_program();

class CompiledTree : public IndexedTree {
 public:
  // With the tree's data directory.
  CommandResult descry(Words words) const;
  CommandResult index(Words options = {}) const;
  // Outside the tree. Without a `project_root`, it is the tree's.
  fs::path write_scip(const std::vector<scip::Document>& documents, const std::string& project_root = "",
                      const std::string& name = "index.scip") const;

  // Where `snippet` first starts.
  navigation::Position at(const std::string& path, std::string_view snippet) const;
  // "a.c:3 exact", "a.c:3", "a.c:3 perhaps" or "nothing".
  std::string meaning(const std::string& path, std::string_view snippet) const;
  // The calls and other uses of what is meant there: "a.c:7! b.c:2", where "!" is exact.
  std::string uses(const std::string& path, std::string_view snippet) const;
  // Likewise: "main! other".
  std::string related(const std::string& path, std::string_view snippet, navigation::Relation relation) const;
};

}  // namespace descry::test
