// From a position, a name or a file to its definitions.
#include <algorithm>

#include "navigation/resolver.h"

namespace descry::navigation {
namespace {

using lang::Kind;

// Types before functions before data; a constructor comes after its class.
int importance_of(const Entity& entity) {
  if (is_type(entity->kind)) return 3;
  if (lang::is_callable(entity->kind)) return is_constructor(entity) ? 0 : 2;
  return entity->kind == Kind::macro || entity->kind == Kind::typedef_ ? 2 : 1;
}

std::vector<Entity> entities_named(Workspace& workspace, const QualifiedName& wanted, bool declarations,
                                   size_t enough) {
  const store::Catalog& catalog = workspace.view().catalog();
  const NameSites& all = workspace.sites(wanted.name);
  std::vector<Site> sites = declarations ? all.sites : all.definitions;
  std::sort(sites.begin(), sites.end(), [&](const Site& left, const Site& right) {
    return std::pair(catalog.document(left.document).role, left) <
           std::pair(catalog.document(right.document).role, right);
  });
  size_t taken = 0;
  return workspace.select(sites, [&](const store::BlockDefinition& definition) {
    return definition.name == wanted.name && (definition.kind == Kind::declaration) == declarations &&
           (wanted.qualifier.empty() || definition.container == wanted.qualifier) &&
           (++taken <= enough || is_type(definition.kind));
  });
}

}  // namespace

std::string qualified_name(const Symbol& symbol) {
  return symbol.container.empty() ? symbol.name : symbol.container + "::" + symbol.name;
}

Resolution resolve(const service::Session& session, const Position& position, size_t limit) {
  Resolver resolver(Workspace::round(session, position.path, position.revision));
  SourceFile& file = resolver.workspace().file(position.path);
  const Cursor cursor = file.cursor_at(position.line, position.column);
  const Entity defined = cursor ? file.defined_at(cursor) : Entity();
  if (!defined && !cursor.is_word()) return {};
  const Answer& answer = resolver.resolve(cursor);
  Resolution resolution{.name = std::string(defined ? defined->name : name_at(cursor)),
                        .is_sure = answer.is_sure(),
                        .has_more = answer.has_more || answer.candidates.size() > limit};
  resolution.is_exact =
      answer.is_exact && are_one_symbol(answer.first(), resolver.definition_of(answer.first())) == true;
  for (size_t rank = 0; rank < std::min(limit, answer.candidates.size()); ++rank) {
    Symbol symbol = to_symbol(resolver.definition_of(answer.candidates[rank]), position.revision);
    if (std::find(resolution.candidates.begin(), resolution.candidates.end(), symbol) ==
        resolution.candidates.end()) {
      resolution.candidates.push_back(std::move(symbol));
    }
  }
  return resolution;
}

Resolution find_symbols(const service::Session& session, std::string_view name,
                        const service::Selection& selection, size_t limit) {
  constexpr size_t spare_for_ranking = 500;
  Workspace workspace(session, selection);
  const QualifiedName wanted =
      workspace.sites(name).sites.empty() ? split_qualified(name) : QualifiedName{{}, name};
  const size_t enough = std::max(limit, limit + spare_for_ranking);
  std::vector<Entity> found = entities_named(workspace, wanted, false, enough);
  if (found.empty()) found = entities_named(workspace, wanted, true, enough);
  const auto order = [](const Entity& entity) {
    return std::tuple(entity.file->document().role, -importance_of(entity), entity.position());
  };
  std::sort(found.begin(), found.end(),
            [&](const Entity& left, const Entity& right) { return order(left) < order(right); });

  Resolution resolution{
      .name = std::string(wanted.name),
      .is_sure = found.size() == 1 || (!found.empty() && !is_constructor(found.front()) &&
                                       std::all_of(found.begin() + 1, found.end(), is_constructor)),
      .has_more = found.size() > limit};
  found.resize(std::min(found.size(), limit));
  for (const Entity& entity : found) resolution.candidates.push_back(to_symbol(entity, selection.revision));
  return resolution;
}

std::vector<std::string> resolve_include(const service::Session& session, std::string_view path,
                                         std::string_view revision, std::string_view target) {
  Workspace workspace = Workspace::round(session, path, revision);
  std::vector<std::string> paths;
  for (const store::DocumentId id : Imports(workspace).resolve(workspace.file(path), target)) {
    paths.emplace_back(workspace.view().catalog().path(id));
  }
  return paths;
}

std::vector<OutlineEntry> outline(const service::Session& session, std::string_view path,
                                  std::string_view revision, bool with_locals) {
  SourceFile file(session, service::open_file(session, path, revision).id());
  std::vector<OutlineEntry> entries;
  std::vector<const store::BlockDefinition*> open;
  for (uint32_t block = 0; block < file.block_count(); ++block) {
    session.cancellation().check();
    for (const store::BlockDefinition& definition : file.block(block).definitions) {
      const bool is_local = lang::is_local(definition.kind);
      if (definition.place.size() == 0 || (is_local && !with_locals)) continue;
      // Lines alone cannot tell what follows a body on its last line from what lies in it.
      while (!open.empty() && (open.back()->end_line < definition.end_line ||
                               (open.back()->end_line == definition.line && !is_local &&
                                open.back()->name != definition.container))) {
        open.pop_back();
      }
      entries.push_back(
          {to_symbol({&file, block, &definition}, revision), static_cast<uint32_t>(open.size())});
      if (!is_local && definition.kind != Kind::declaration) open.push_back(&definition);
    }
  }
  return entries;
}

}  // namespace descry::navigation
