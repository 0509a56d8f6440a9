#include "navigation/exclusions.h"

#include <algorithm>

#include "lang/word_list.h"
#include "navigation/signature.h"

namespace descry::navigation {
namespace {

using lang::Kind;

constexpr size_t max_namesakes = 100;
constexpr size_t max_lineage = 200;

// A fragment such as an .inc file may be read as plain text.
bool may_use_c(std::string_view language) { return lang::is_listed("c cxx cuda objc asm plain", language); }

// A pack that is expanded stands for any number.
bool has_countable_arguments(const Usage& usage) {
  return usage.arguments && std::none_of(usage.arguments->begin(), usage.arguments->end(),
                                         [](const Cursor& last) { return last.is_any(".>"); });
}

}  // namespace

// Whether it is included by the other file, or may include that.
bool Exclusions::is_joined_with(store::DocumentId document, const SourceFile& other) {
  const ImportGraph::Files included = imports_.imported_by(other.id());
  if (std::find(included.begin(), included.end(), document) != included.end()) return true;
  const std::string_view word = longest_word_of(stem_of(other.path()));
  return !workspace_.sites(word).in(document, As::prose).empty();
}

bool Exclusions::is_private(const Entity& target) {
  const auto [entry, is_new] = private_.try_emplace(target.definition);
  if (!is_new || lang::is_local(target->kind) || is_header(target.file->path())) return entry->second;
  return entry->second = identities_.is_member(target)
                             ? !workspace_.sites(target->container).in(target.file->id(), As::type).empty()
                             : is_static(target);
}

const std::vector<Entity>& Exclusions::signatures_of(const Entity& target) {
  const auto [entry, is_new] = signatures_.try_emplace(target.definition);
  std::vector<Entity>& signatures = entry->second;
  if (!is_new || lang::is_local(target->kind) || target.file->language().name() == "objc" ||
      is_type(target->kind) || is_constructor(target) || !identities_.is_member(target))
    return signatures;
  const std::vector<Site>& classes = workspace_.sites(target->container).all(As::type);
  if (!classes.empty()) signatures.push_back(target);
  for (const Site& site : classes) {
    for (const Entity& member : workspace_.entities(target->name, site.document, As::symbol)) {
      if (look_like_one_symbol(member, target)) signatures.push_back(member);
    }
  }
  return signatures;
}

const Exclusions::Lineage& Exclusions::lineage_of(std::string_view type) {
  const auto [entry, is_new] = lineages_.try_emplace(type);
  Lineage& lineage = entry->second;
  if (!is_new) return lineage;
  for (std::vector pending{type}; !pending.empty() && lineage.is_complete;) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (name.empty() || !lineage.names.insert(name).second) continue;
    NameSites& sites = workspace_.sites(name);
    if (sites.mostly_name_modules()) continue;
    lineage.is_complete = !sites.has(As::alias) && !sites.has_more_than(max_namesakes, As::type) &&
                          lineage.names.size() <= max_lineage;
    if (!lineage.is_complete) break;
    for (const Entity& entity : workspace_.entities(name, sites.all(As::type))) {
      if (!is_type(entity->kind)) continue;
      pending.push_back(entity->container);
      for (const QualifiedName& base : bases_of(entity->signature)) pending.push_back(base.name);
    }
  }
  return lineage;
}

bool Exclusions::may_name_members(std::string_view type, const Entity& target) {
  if (type == target->container) return true;
  const Lineage& lineage = lineage_of(type);
  return !lineage.is_complete || lineage.names.contains(target->container);
}

bool Exclusions::is_out_of_scope(const Cursor& name, const Usage& usage, const Entity& target) {
  if (usage.access == Access::scope) {
    // The qualifier may be a template's parameter.
    return workspace_.sites(usage.qualifier).has(As::type) && !may_name_members(usage.qualifier, target);
  }
  if (usage.access != Access::plain) return false;
  const Entity function = name.file().function_at(name.line());
  if (!function || function->kind == Kind::macro) return false;
  const std::vector<Entity> scopes = name.file().enclosing(name.line());
  return std::none_of(scopes.begin(), scopes.end(), [&](const Entity& scope) {
    return may_name_members(is_type(scope->kind) ? scope->name : scope->container, target);
  });
}

bool Exclusions::excludes(store::DocumentId document, const Entity& target) {
  if (!target.file->is_c_family() || document == target.file->id()) return false;
  if (!may_use_c(workspace_.view().catalog().language(document))) return true;
  return is_private(target) && !is_joined_with(document, *target.file);
}

bool Exclusions::excludes(const Cursor& name, const Entity& target) {
  if (!target.file->is_c_family() || !name.file().is_c_family()) return false;
  const std::vector<Entity>& signatures = signatures_of(target);
  if (signatures.empty()) return false;
  const Usage usage = usage_at(name);
  const auto fits = [&](const Entity& signature) { return usage.fits(signature); };
  if (has_countable_arguments(usage) && std::none_of(signatures.begin(), signatures.end(), fits)) return true;
  return is_out_of_scope(name, usage, target);
}

}  // namespace descry::navigation
