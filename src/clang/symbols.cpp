#include "clang/symbols.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/unicode.h"
#include "clang/handles.h"

namespace descry::clang {
namespace {

std::string_view suffix_of(CXCursorKind kind) {
  switch (kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction: return "().";
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
    case CXCursor_EnumDecl:
    case CXCursor_StructDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_TypeAliasTemplateDecl:
    case CXCursor_TypedefDecl:
    case CXCursor_UnionDecl: return "#";
    case CXCursor_Namespace:
    case CXCursor_NamespaceAlias: return "/";
    case CXCursor_MacroDefinition: return "!";
    default: return ".";
  }
}

bool is_local(CXCursor declaration) {
  return declaration.kind == CXCursor_ParmDecl ||
         (declaration.kind == CXCursor_VarDecl && clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage);
}

}  // namespace

std::string symbol_of(CXCursor declaration, std::string_view name, std::string_view home) {
  const std::string identity = take(clang_getCursorUSR(declaration));
  if (identity.empty() || name.empty()) return {};
  // For what is private to a file, Clang names the file without its directory.
  const uint64_t hash = hash64(identity, identity.starts_with("c:@") ? 0 : hash64(home));
  if (is_local(declaration)) return fmt::format("local {:x}", hash);
  const std::string_view quote = std::all_of(name.begin(), name.end(), is_ascii_word) ? "" : "`";
  return fmt::format("descry-clang . . . {:x}/{}{}{}{}", hash, quote, name, quote,
                     suffix_of(declaration.kind));
}

}  // namespace descry::clang
