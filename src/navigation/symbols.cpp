// From a position, a name or a file to its definitions.
#include "navigation/symbols.h"

#include <algorithm>

#include "base/parallel.h"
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

struct Candidate {
  std::tuple<store::Role, int, store::DocumentId, uint32_t, uint32_t> order;
  bool is_constructor = false;
  Symbol symbol;
};

// Of more than `enough` sites, those of tests and generated files are the first to go, but never a type's.
std::vector<Site> sites_to_read(Workspace& workspace, std::string_view name, As role, size_t enough) {
  NameSites& all = workspace.sites(name);
  std::vector<Site> sites = all.all(role);
  if (sites.size() <= enough) return sites;
  const store::Catalog& catalog = workspace.view().catalog();
  std::stable_sort(sites.begin(), sites.end(), [&](const Site& left, const Site& right) {
    return catalog.document(left.document).role < catalog.document(right.document).role;
  });
  sites.resize(enough);
  sites.insert(sites.end(), all.all(As::type).begin(), all.all(As::type).end());
  sort_and_deduplicate(sites);
  return sites;
}

std::vector<Candidate> candidates_named(Workspace& workspace, const QualifiedName& wanted, bool declarations,
                                        size_t enough) {
  // Only reading a site tells whether it has the qualifier.
  const std::vector<Site> sites =
      sites_to_read(workspace, wanted.name, declarations ? As::symbol : As::definition,
                    wanted.qualifier.empty() ? enough : SIZE_MAX);
  constexpr size_t sites_read_together = 24;
  std::vector<std::vector<Candidate>> parts((sites.size() + sites_read_together - 1) / sites_read_together);
  parallel_for(parts.size(), [&](size_t part) {
    workspace.session().cancellation().check();
    const std::span<const Site> rest = std::span(sites).subspan(part * sites_read_together);
    for (const Site site : rest.first(std::min(rest.size(), sites_read_together))) {
      // The workspace keeps a few for what follows, but only one thread may use it.
      std::optional<SourceFile> passing;
      SourceFile& file = parts.size() > 1 ? passing.emplace(workspace.session(), site.document)
                                          : workspace.file(site.document);
      for (const store::BlockDefinition& definition : file.block(site.block).definitions) {
        if (definition.name != wanted.name || definition.place.size() == 0 ||
            lang::is_local(definition.kind) || (definition.kind == Kind::declaration) != declarations ||
            (!wanted.qualifier.empty() && definition.container != wanted.qualifier))
          continue;
        const Entity entity{&file, site.block, &definition};
        parts[part].push_back(
            {std::tuple_cat(std::tuple(file.document().role, -importance_of(entity)), entity.position()),
             is_constructor(entity), to_symbol(entity, workspace.revision())});
      }
    }
  });
  std::vector<Candidate> found;
  found.reserve(sites.size());
  for (std::vector<Candidate>& part : parts) std::move(part.begin(), part.end(), std::back_inserter(found));
  return found;
}

}  // namespace

std::string qualified_name(const Symbol& symbol) { return qualified_name(symbol.container, symbol.name); }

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
  Workspace workspace(session, selection);
  return find_symbols(workspace, name, limit);
}

Resolution find_symbols(Workspace& workspace, std::string_view name, size_t limit) {
  constexpr size_t spare_for_ranking = 500;
  const QualifiedName wanted =
      workspace.sites(name).has(As::symbol) ? QualifiedName{{}, name} : split_qualified(name);
  const size_t enough = std::max(limit, limit + spare_for_ranking);
  std::vector<Candidate> found = candidates_named(workspace, wanted, false, enough);
  if (found.empty()) found = candidates_named(workspace, wanted, true, enough);
  std::vector<Candidate*> ranked;
  ranked.reserve(found.size());
  for (Candidate& candidate : found) ranked.push_back(&candidate);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const Candidate* left, const Candidate* right) { return left->order < right->order; });

  const auto constructs = [](const Candidate* candidate) { return candidate->is_constructor; };
  Resolution resolution{
      .name = std::string(wanted.name),
      .is_sure = ranked.size() == 1 || (!ranked.empty() && !constructs(ranked.front()) &&
                                        std::all_of(ranked.begin() + 1, ranked.end(), constructs)),
      .has_more = ranked.size() > limit};
  ranked.resize(std::min(ranked.size(), limit));
  resolution.candidates.reserve(ranked.size());
  for (Candidate* candidate : ranked) resolution.candidates.push_back(std::move(candidate->symbol));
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
