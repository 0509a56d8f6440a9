// Navigation: which definition a name means, who uses it, and what it is related to. It needs no build, but
// where a compiler's cross-references were imported and still hold, it follows those and says so.
// Answers are plain values. They come from the session's view, so they hold nothing that the user may not
// read. Whatever starts from a position or a symbol stays in its project and revision. A file that is missing
// or hidden throws `not_found`; a name that nothing defines gives an empty answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/definition.h"
#include "service/session.h"

namespace descry::navigation {

struct Position {
  std::string path;
  std::string revision;  // Empty: the default.
  uint32_t line = 0;     // From 1.
  uint32_t column = 0;   // In bytes, from 1.
  auto operator<=>(const Position&) const = default;
};

// A definition or declaration. Its position identifies it, also among overloads: resolve() gives it back.
struct Symbol {
  Position position;
  std::string name;
  lang::Kind kind = lang::Kind::variable;
  std::string container;
  std::string signature;
  uint32_t end_line = 0;
  std::string text;  // Its line, trimmed, and cut if long.
  bool operator==(const Symbol&) const = default;
};

// "Value::getType", or the bare name.
std::string qualified_name(const Symbol& symbol);

struct Resolution {
  std::string name;                // Empty if no name stands at the position.
  std::vector<Symbol> candidates;  // Likeliest first.
  bool is_sure = false;            // The first is well ahead of the rest: jump, rather than show the list.
  bool has_more = false;
  bool is_exact = false;  // A compiler says that the name means the first.
};

// What the name that covers `position` means. On a definition, that is itself; on a prototype, its
// definition.
Resolution resolve(const service::Session& session, const Position& position, size_t limit = 10);

constexpr size_t usual_symbol_limit = 50;

// The definitions of a name, which may be qualified ("Value::getType"), or failing that its declarations.
// Locals are left out.
Resolution find_symbols(const service::Session& session, std::string_view name,
                        const service::Selection& selection = {}, size_t limit = usual_symbol_limit);

// ---- References

struct Use {
  uint32_t line = 0;
  uint32_t column = 0;
  std::string text;       // As in Symbol.
  Range match;            // The name, in `text`.
  bool is_exact = false;  // A compiler confirms what it means.
};

struct FunctionUses {
  std::string function;  // Qualified; empty for uses outside any function.
  uint32_t function_line = 0;
  std::vector<Use> uses;
};

struct FileUses {
  std::string path;
  std::vector<FunctionUses> functions;
};

struct UseList {
  size_t count = 0;  // Of the uses listed.
  std::vector<FileUses> files;
};

struct References {
  std::string name;
  UseList definitions;
  UseList declarations;
  UseList calls;
  UseList others;
  size_t files_left_out = 0;  // Files with the name that were not read, because a limit was reached.
};

struct ReferenceLimits {
  size_t files = 500;
  size_t uses = 5000;  // No further file is read after this many.
};

// Every use of a name, whatever it means there. A qualified name is taken as the symbols that it names.
References find_references(const service::Session& session, std::string_view name,
                           const service::Selection& selection = {}, ReferenceLimits limits = {});
// Leaves out the uses that plainly mean something else. Those of a local stay inside its function.
References find_references(const service::Session& session, const Symbol& symbol,
                           ReferenceLimits limits = {});

// ---- Trees of callers, callees, bases and derived classes

struct TreeNode {
  Symbol symbol;
  std::vector<Use> sites;  // Of the calls between this and its parent; they lie in the caller's file.
  std::vector<TreeNode> children;
  bool is_guess = false;     // Each of those calls could also mean something else.
  bool is_expanded = false;  // False at the depth limit, and for a symbol that the tree has already.
  bool has_more = false;     // A limit cut its children short.

  // Whether a compiler confirms one of the calls.
  bool is_exact() const;
};

enum class Relation { callers, callees, bases, derived };

struct TreeLimits {
  size_t depth = 1;
  size_t children = 200;  // Of each node.
  size_t nodes = 2000;
};

// The root is `symbol`. Calls outside any function have their file as the caller, with the kind `module`.
// To expand a node later, call this again with that node's symbol.
TreeNode find_related(const service::Session& session, const Symbol& symbol, Relation relation,
                      TreeLimits limits = {});

constexpr size_t max_trees = 20;

struct Forest {
  std::vector<TreeNode> trees;
  bool is_by_name = false;  // Its one root has only a name, and stands for all the symbols that have it.
  bool has_more = false;    // Some symbols got no tree.
};

// A tree for each symbol that find_symbols() gives. If a bare name has more than `max_trees` symbols, its
// callers come in one tree, so that no call is left out.
Forest find_related(const service::Session& session, std::string_view name,
                    const service::Selection& selection, Relation relation, TreeLimits limits = {});

// ---- Files

// The files that an include or import may mean, likeliest first. `target` is as written in the file `path`:
// "llvm/IR/Type.h" (with or without its quotes or brackets), "os.path", "./util".
std::vector<std::string> resolve_include(const service::Session& session, std::string_view path,
                                         std::string_view revision, std::string_view target);

// The lines that include or import a file, in `others`.
References find_includers(const service::Session& session, std::string_view path,
                          std::string_view revision = {}, ReferenceLimits limits = {});

struct OutlineEntry {
  Symbol symbol;
  uint32_t depth = 0;  // How many entries enclose it.
};

// A file's definitions and declarations in order.
std::vector<OutlineEntry> outline(const service::Session& session, std::string_view path,
                                  std::string_view revision = {}, bool with_locals = false);

}  // namespace descry::navigation
