// The uses of a name, a symbol or a file, sorted into kinds and grouped.
#include <algorithm>

#include "navigation/occurrences.h"
#include "navigation/resolver.h"
#include "navigation/symbols.h"

namespace descry::navigation {
namespace {

using lang::Kind;

// A use, with all that listing it takes.
struct Finding {
  UseList References::* list = nullptr;
  Use use;
  std::string function;
  uint32_t function_line = 0;
};

Finding finding_at(UseList References::* list, SourceFile& file, uint32_t block, Range place) {
  Finding finding{list, file.use_at(block, place)};
  if (const store::BlockDefinition* function = file.function_round(finding.use.line)) {
    finding.function = qualified_name(function->container, function->name);
    finding.function_line = function->line;
  }
  return finding;
}

// Uses of one file must come together and in order.
void add(References& references, std::string_view path, Finding finding) {
  UseList& list = references.*finding.list;
  if (list.files.empty() || list.files.back().path != path) list.files.push_back({std::string(path)});
  std::vector<FunctionUses>& functions = list.files.back().functions;
  if (functions.empty() || functions.back().function_line != finding.function_line)
    functions.push_back({std::move(finding.function), finding.function_line});
  functions.back().uses.push_back(std::move(finding.use));
  ++list.count;
}

UseList References::* list_for(const Cursor& first, Range place) {
  const Entity defined = first.file().defined_at(first);
  if (!defined || defined->place.size() > place.size() + 1)
    return call_after(first) ? &References::calls : &References::others;
  // A class's name within its destructor's.
  if (defined->place.begin < first.token().begin) return &References::others;
  return defined->kind == Kind::declaration ? &References::declarations : &References::definitions;
}

// Without targets, every use of the name.
References find_uses(Crew& crew, std::string_view name, std::span<const Entity> targets,
                     ReferenceLimits limits) {
  const auto judge = [&](const Occurrence& occurrence, std::vector<Finding>& findings) {
    const auto& [resolver, usable, first, place] = occurrence;
    Certainty certainty = Certainty::no;
    for (const Target& target : usable) certainty = std::max(certainty, resolver.means(first, target.entity));
    if (targets.empty()) certainty = resolver.is_known_exactly(first) ? Certainty::exact : Certainty::yes;
    if (certainty == Certainty::no) return;
    findings.push_back(finding_at(list_for(first, place), first.file(), first.block(), place));
    findings.back().use.is_exact = certainty == Certainty::exact;
  };
  References references{.name = std::string(name)};
  const store::Catalog& catalog = crew.lead().workspace().view().catalog();
  const auto take = [&](store::DocumentId document, Finding& finding) {
    add(references, catalog.path(document), std::move(finding));
    return true;
  };
  references.files_left_out = OccurrenceSearch(crew, name, targets, limits).run<Finding>(judge, take).size();
  for (UseList* list :
       {&references.definitions, &references.declarations, &references.calls, &references.others}) {
    std::sort(list->files.begin(), list->files.end(),
              [](const FileUses& left, const FileUses& right) { return left.path < right.path; });
  }
  return references;
}

// A word that any import of the file has.
std::string_view import_word_of(const SourceFile& file) {
  const std::string_view stem = stem_of(file.path());
  const bool goes_by_directory =
      !file.is_c_family() && (stem == "__init__" || stem == "index" || stem == "mod" || stem == "init" ||
                              file.language().name() == "golang");
  if (goes_by_directory && !directory_of(file.path()).empty()) return file_name_of(directory_of(file.path()));
  return file.is_c_family() ? file_name_of(file.path()) : stem;
}

}  // namespace

References find_references(const service::Session& session, std::string_view name,
                           const service::Selection& selection, ReferenceLimits limits) {
  Crew crew(Workspace(session, selection));
  Resolver& resolver = crew.lead();
  std::vector<Entity> targets;
  const QualifiedName parts = split_qualified(name);
  const bool is_qualified = !parts.qualifier.empty() && !resolver.workspace().sites(name).has(As::symbol);
  if (is_qualified) {
    for (const Symbol& symbol : find_symbols(resolver.workspace(), name, usual_symbol_limit).candidates)
      targets.push_back(resolver.entity_of(symbol));
    std::erase(targets, Entity());
    name = parts.name;
  }
  if (is_qualified && targets.empty()) return {.name = std::string(name)};
  return find_uses(crew, name, targets, limits);
}

References find_references(const service::Session& session, const Symbol& symbol, ReferenceLimits limits) {
  Crew crew(Workspace::round(session, symbol.position.path, symbol.position.revision));
  Resolver& resolver = crew.lead();
  const Entity entity = resolver.entity_of(symbol);
  if (!entity) return {.name = symbol.name};
  const Entity target = resolver.definition_of(entity);
  return find_uses(crew, target->name, {&target, 1}, limits);
}

References find_includers(const service::Session& session, std::string_view path, std::string_view revision,
                          ReferenceLimits limits) {
  Workspace workspace = Workspace::round(session, path, revision);
  Imports imports(workspace);
  const SourceFile& included = workspace.file(path);
  const std::string_view word = import_word_of(included);
  References references{.name = std::string(file_name_of(included.path()))};
  query::Search search =
      workspace.search({.form = syntax::Form::text, .value = std::string(word), .whole_word = true});
  search.for_each_file({.max_line_size = 256}, [&](query::FileHit& hit) {
    if (references.others.files.size() >= limits.files || references.others.count >= limits.uses) {
      ++references.files_left_out;
      return true;
    }
    SourceFile file(session, hit.document);
    uint32_t unread = 0;
    for (const query::Line& line : hit.lines) {
      const uint32_t block = file.block_of_line(line.number);
      if (block < unread) continue;
      unread = block + 1;
      uint32_t listed_line = 0;
      for (const Import& import : imports_in(file, block)) {
        if (import.target.find(word) == std::string::npos ||
            file.line_at(block, import.place.begin) == listed_line)
          continue;
        const std::vector<store::DocumentId> meant = imports.follow(file, import.target);
        if (std::find(meant.begin(), meant.end(), included.id()) == meant.end()) continue;
        listed_line = file.line_at(block, import.place.begin);
        add(references, file.path(), finding_at(&References::others, file, block, import.place));
      }
    }
    return true;
  });
  return references;
}

}  // namespace descry::navigation
