#include "clang/collector.h"

#include <algorithm>

#include "base/real_path.h"
#include "base/unicode.h"
#include "clang/handles.h"
#include "clang/symbols.h"
#include "scip/writer.h"

namespace descry::clang {
namespace {

Collector& collector_in(CXClientData data) { return *static_cast<Collector*>(data); }

CXFile file_of(CXSourceLocation location) {
  CXFile file = nullptr;
  clang_getFileLocation(location, &file, nullptr, nullptr, nullptr);
  return file;
}

}  // namespace

Collector::~Collector() {
  for (const auto& [path, file] : by_path_) {
    if (file.is_ours) claims_.release(path);
  }
}

// A file is claimed on entry, so that its owner has begun before any unit that skips its function bodies.
Collector::File& Collector::enter(CXFile file) {
  File*& known = files_[file];
  if (known != nullptr) return *known;
  const fs::path path = file == nullptr ? fs::path() : real_path(directory_ / take(clang_getFileName(file)));
  const auto [entry, is_new] = by_path_.try_emplace(path, File{path});
  known = &entry->second;
  const bool is_below_root =
      std::mismatch(root_.begin(), root_.end(), path.begin(), path.end()).first == root_.end();
  if (is_new) known->is_ours = is_below_root && claims_.take(path);
  return *known;
}

const Collector::Entity& Collector::entity_of(CXCursor declaration) {
  const CXCursor first = clang_getCanonicalCursor(declaration);
  const auto [entry, is_new] = entities_.try_emplace(first);
  Entity& entity = entry->second;
  if (!is_new) return entity;
  entity.name = take(clang_getCursorSpelling(declaration));
  // A template's constructor is spelled with the parameters.
  if (!entity.name.starts_with("operator"))
    entity.name.resize(std::min(entity.name.size(), entity.name.find('<')));
  entity.symbol = symbol_of(first, entity.name, enter(file_of(clang_getCursorLocation(first))).path.native());
  return entity;
}

void Collector::add(CXSourceLocation location, CXCursor declaration, uint32_t roles) {
  File& file = enter(file_of(location));
  if (!file.is_ours) return;
  if (const Entity& entity = entity_of(declaration); !entity.symbol.empty())
    file.names.push_back({location, &entity, roles});
}

IndexerCallbacks Collector::callbacks() {
  return {.enteredMainFile = [](CXClientData data, CXFile file, void*) -> CXIdxClientFile {
            return &collector_in(data).enter(file);
          },
          .ppIncludedFile = [](CXClientData data, const CXIdxIncludedFileInfo* included) -> CXIdxClientFile {
            return &collector_in(data).enter(included->file);
          },
          .indexDeclaration =
              [](CXClientData data, const CXIdxDeclInfo* found) {
                if (found->isImplicit != 0) return;
                collector_in(data).add(
                    clang_indexLoc_getCXSourceLocation(found->loc), found->entityInfo->cursor,
                    found->isDefinition != 0 ? scip::definition_role : scip::declaration_role);
              },
          .indexEntityReference =
              [](CXClientData data, const CXIdxEntityRefInfo* found) {
                collector_in(data).add(clang_indexLoc_getCXSourceLocation(found->loc),
                                       found->referencedEntity->cursor, 0);
              }};
}

void Collector::add_macros(CXTranslationUnit unit) {
  const auto visit = [](CXCursor cursor, CXCursor, CXClientData data) {
    if (cursor.kind == CXCursor_MacroDefinition)
      collector_in(data).add(clang_getCursorLocation(cursor), cursor, scip::definition_role);
    if (cursor.kind == CXCursor_MacroExpansion)
      collector_in(data).add(clang_getCursorLocation(cursor), clang_getCursorReferenced(cursor), 0);
    return CXChildVisit_Continue;
  };
  clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, this);
}

fs::path Collector::give_up(CXFile file) {
  File& failed = enter(file);
  if (std::exchange(failed.is_ours, false)) claims_.release(failed.path);
  return failed.path;
}

std::string Collector::encode(CXTranslationUnit unit) {
  std::string encoded;
  for (const auto& [handle, file] : files_) {
    if (!std::exchange(file->is_ours, false) || file->names.empty()) continue;
    size_t size = 0;
    const char* bytes = clang_getFileContents(unit, handle, &size);
    const std::string_view text(bytes, size);
    const std::string path = file->path.lexically_relative(root_);
    scip::Document document{.path = path, .encoding = scip::Encoding::utf8};
    for (const Name& name : file->names) {
      unsigned line = 0;
      unsigned column = 0;
      unsigned offset = 0;
      clang_getFileLocation(name.location, nullptr, &line, &column, &offset);
      // Clang also reports implicit calls, and what a macro's body names, at the nearest place in the file.
      const std::string& spelling = name.entity->name;
      if (offset > size || !text.substr(offset).starts_with(spelling) ||
          !is_word_boundary(text, offset + spelling.size()))
        continue;
      document.occurrences.push_back({line - 1, column - 1,
                                      static_cast<uint32_t>(column - 1 + spelling.size()),
                                      name.entity->symbol, name.roles});
    }
    std::vector<scip::Occurrence>& all = document.occurrences;
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    encoded += scip::encode(document);
  }
  return encoded;
}

}  // namespace descry::clang
