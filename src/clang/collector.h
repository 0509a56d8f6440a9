// Gathers the names of one translation unit, in the files that it is the first to include.
#pragma once

#include <clang-c/Index.h>

#include <map>
#include <unordered_map>

#include "base/file.h"
#include "clang/claims.h"
#include "scip/document.h"

namespace descry::clang {

class Collector {
 public:
  // `directory` is where the compiler runs. Only files below `root` are described.
  Collector(fs::path root, fs::path directory, Claims& claims)
      : root_(std::move(root)), directory_(std::move(directory)), claims_(claims) {}
  Collector(const Collector&) = delete;
  // Lets other units take the files that were not encoded.
  ~Collector();

  // Their client data is the collector.
  static IndexerCallbacks callbacks();
  // The callbacks report no macros.
  void add_macros(CXTranslationUnit unit);
  // Gives up a file that has an error, since what Clang made of it may be wrong. Returns its real path.
  fs::path give_up(CXFile file);
  // SCIP documents.
  std::string encode(CXTranslationUnit unit);

 private:
  struct Entity {
    std::string name;
    std::string symbol;
  };
  struct Name {
    CXSourceLocation location;
    const Entity* entity;
    uint32_t roles;
  };
  struct File {
    fs::path path;
    bool is_ours = false;
    std::vector<Name> names;
  };
  struct CursorHash {
    size_t operator()(CXCursor cursor) const { return clang_hashCursor(cursor); }
  };
  struct CursorEquality {
    bool operator()(CXCursor left, CXCursor right) const { return clang_equalCursors(left, right) != 0; }
  };

  File& enter(CXFile file);
  const Entity& entity_of(CXCursor declaration);
  void add(CXSourceLocation location, CXCursor declaration, uint32_t roles);

  fs::path root_;
  fs::path directory_;
  Claims& claims_;
  std::map<CXFile, File*> files_;  // One file can be included under several names.
  std::map<fs::path, File> by_path_;
  std::unordered_map<CXCursor, Entity, CursorHash, CursorEquality> entities_;
};

}  // namespace descry::clang
