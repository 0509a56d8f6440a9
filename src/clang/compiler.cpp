#include "clang/compiler.h"

#include <fmt/core.h>

#include "base/real_path.h"
#include "clang/collector.h"

namespace descry::clang {
namespace {

constexpr unsigned index_options =
    CXIndexOpt_IndexFunctionLocalSymbols | CXIndexOpt_SkipParsedBodiesInSession | CXIndexOpt_SuppressWarnings;
constexpr unsigned unit_options = CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing;

std::vector<const char*> command_line_of(const Compilation& compilation) {
  std::vector<const char*> words(compilation.arguments.size());
  for (size_t at = 0; at < words.size(); ++at) words[at] = compilation.arguments[at].c_str();
  // Given to the driver, the directory would become that of every thread.
  words.insert(words.end(), {"-Xclang", "-working-directory", "-Xclang", compilation.directory.c_str(), "-w",
                             "-ferror-limit=0", compilation.file.c_str()});
  return words;
}

// Returns the first error.
std::string give_up_on_errors(CXTranslationUnit unit, Collector& collector, const fs::path& root) {
  std::string first;
  for (unsigned at = 0; at < clang_getNumDiagnostics(unit); ++at) {
    const Owned<CXDiagnostic> diagnostic(clang_getDiagnostic(unit, at), clang_disposeDiagnostic);
    CXFile file = nullptr;
    unsigned line = 0;
    clang_getFileLocation(clang_getDiagnosticLocation(diagnostic.get()), &file, &line, nullptr, nullptr);
    // An error without a file is about an option, such as one that only GCC has.
    if (clang_getDiagnosticSeverity(diagnostic.get()) < CXDiagnostic_Error || file == nullptr) continue;
    const fs::path path = collector.give_up(file);
    if (!first.empty()) continue;
    first = fmt::format("{}:{}: {}", path.lexically_relative(root).native(), line,
                        take(clang_getDiagnosticSpelling(diagnostic.get())));
  }
  return first;
}

}  // namespace

Compiler::Compiler(fs::path root)
    : root_(std::move(root)),
      index_(clang_createIndex(0, 0), clang_disposeIndex),
      session_(clang_IndexAction_create(index_.get()), clang_IndexAction_dispose) {}

Outcome Compiler::compile(const Compilation& compilation) {
  if (std::error_code missing; !fs::is_regular_file(compilation.file, missing))
    return {.problem = "there is no such file"};
  if (claims_.is_taken(real_path(compilation.file))) return {};

  Collector collector(root_, compilation.directory, claims_);
  IndexerCallbacks callbacks = Collector::callbacks();
  const std::vector<const char*> words = command_line_of(compilation);
  CXTranslationUnit parsed = nullptr;
  const int status = clang_indexSourceFileFullArgv(
      session_.get(), &collector, &callbacks, sizeof callbacks, index_options, nullptr, words.data(),
      static_cast<int>(words.size()), nullptr, 0, &parsed, unit_options);
  const Owned<CXTranslationUnit> unit(parsed, clang_disposeTranslationUnit);
  if (status == CXError_Crashed) return {.problem = "Clang crashed"};
  if (status != CXError_Success || !unit) return {.problem = "Clang cannot read its language or its options"};

  Outcome outcome{.problem = give_up_on_errors(unit.get(), collector, root_)};
  collector.add_macros(unit.get());
  outcome.documents = collector.encode(unit.get());
  return outcome;
}

}  // namespace descry::clang
