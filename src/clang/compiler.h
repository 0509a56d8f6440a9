// Runs Clang on translation units. Function bodies in headers are parsed by the first unit only.
#pragma once

#include "clang/claims.h"
#include "clang/compilations.h"
#include "clang/handles.h"

namespace descry::clang {

struct Outcome {
  std::string documents;  // As SCIP.
  std::string problem;    // The first error, if there was one.
};

// Thread-safe.
class Compiler {
 public:
  // `root` has no links in it.
  explicit Compiler(fs::path root);

  Outcome compile(const Compilation& compilation);

 private:
  fs::path root_;
  Claims claims_;
  Owned<CXIndex> index_;
  Owned<CXIndexAction> session_;
};

}  // namespace descry::clang
