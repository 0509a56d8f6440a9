// The uses of a name, a symbol or a file, sorted into kinds and grouped.
#include <algorithm>

#include "navigation/occurrences.h"
#include "navigation/resolver.h"

namespace descry::navigation {
namespace {

using lang::Kind;

// Uses of one file must come together and in order.
void add_use(UseList& list, SourceFile& file, Use use) {
  if (list.files.empty() || list.files.back().path != file.path())
    list.files.push_back({std::string(file.path())});
  std::vector<FunctionUses>& functions = list.files.back().functions;
  const Entity function = file.function_at(use.line);
  const uint32_t line = function ? function->line : 0;
  if (functions.empty() || functions.back().function_line != line) {
    functions.push_back({function ? qualified_name(to_symbol(function, {})) : "", line});
  }
  functions.back().uses.push_back(std::move(use));
  ++list.count;
}

void add_occurrence(References& references, const Cursor& first, Range place, bool is_exact) {
  UseList* list = call_after(first) ? &references.calls : &references.others;
  if (const Entity defined = first.file().defined_at(first);
      defined && defined->place.size() <= place.size() + 1) {
    if (defined->place.begin >= first.token().begin) {
      list = defined->kind == Kind::declaration ? &references.declarations : &references.definitions;
    } else {
      list = &references.others;  // A class's name within its destructor's.
    }
  }
  Use use = first.file().use_at(first.block(), place);
  use.is_exact = is_exact;
  add_use(*list, first.file(), std::move(use));
}

// Without targets, every use of the name.
References find_uses(Resolver& resolver, std::string_view name, std::span<const Entity> targets,
                     ReferenceLimits limits) {
  References references{.name = std::string(name)};
  references.files_left_out =
      for_each_occurrence(resolver, name, targets, limits, [&](const Cursor& first, Range place) {
        Certainty certainty = Certainty::no;
        for (const Entity& target : targets) certainty = std::max(certainty, resolver.means(first, target));
        if (targets.empty()) certainty = resolver.is_known_exactly(first) ? Certainty::exact : Certainty::yes;
        if (certainty != Certainty::no)
          add_occurrence(references, first, place, certainty == Certainty::exact);
        return certainty != Certainty::no;
      });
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
  Resolver resolver(Workspace(session, selection));
  std::vector<Entity> targets;
  const QualifiedName parts = split_qualified(name);
  const bool is_qualified = !parts.qualifier.empty() && resolver.workspace().sites(name).sites.empty();
  if (is_qualified) {
    for (const Symbol& symbol : find_symbols(session, name, selection).candidates)
      targets.push_back(resolver.entity_of(symbol));
    std::erase(targets, Entity());
    name = parts.name;
  }
  if (is_qualified && targets.empty()) return {.name = std::string(name)};
  return find_uses(resolver, name, targets, limits);
}

References find_references(const service::Session& session, const Symbol& symbol, ReferenceLimits limits) {
  Resolver resolver(Workspace::round(session, symbol.position.path, symbol.position.revision));
  const Entity entity = resolver.entity_of(symbol);
  if (!entity) return {.name = symbol.name};
  const Entity target = resolver.definition_of(entity);
  return find_uses(resolver, target->name, {&target, 1}, limits);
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
        add_use(references.others, file, file.use_at(block, import.place));
      }
    }
    return true;
  });
  return references;
}

}  // namespace descry::navigation
