#include "navigation/identities.h"

#include <algorithm>

#include "lang/word_list.h"

namespace descry::navigation {
namespace {

using lang::Kind;

constexpr size_t max_sites_compared = 8;
constexpr size_t max_sites_searched = 24;
constexpr size_t max_specifiers = 16;

bool declares_type(const Entity& declaration) {
  if (!declaration->signature.empty()) return false;
  Cursor before = declaration.cursor().previous();
  if (before.is_name() && before.previous().is("class")) before = before.previous();
  return lang::is_listed("class struct union enum interface protocol", before.text());
}

// They have the same name and container.
bool defines(const Entity& definition, const Entity& declaration) {
  if (definition.file->is_c_family() != declaration.file->is_c_family()) return false;
  if (is_type(definition->kind)) return declares_type(declaration);
  if (definition->kind == Kind::method) return true;
  const bool fits = declaration->signature.empty()
                        ? definition->kind == Kind::variable && !declares_type(declaration)
                        : definition->kind == Kind::function &&
                              (definition.file->language().name() == "c" ||
                               definition.parameters().types == declaration.parameters().types);
  return fits && (definition.file == declaration.file || !is_static(definition));
}

}  // namespace

bool is_header(std::string_view path) {
  return !lang::is_listed("c cc cpp cxx m mm cu", path.substr(path.rfind('.') + 1));
}

bool is_static(const Entity& entity) {
  if (!entity.file->is_c_family() || is_header(entity.file->path())) return false;
  Cursor at = entity.cursor().previous();
  for (size_t steps = 0; steps < max_specifiers && at && !at.is_any(";{}"); ++steps, at = at.previous()) {
    if (at.is("static")) return true;
  }
  return false;
}

bool is_constructor(const Entity& entity) {
  return entity->name == entity->container && entity->signature.starts_with('(');
}

bool look_like_one_symbol(const Entity& left, const Entity& right) {
  if (left.position() == right.position()) return true;
  if (left->container != right->container) return false;
  if (left->kind != Kind::declaration) {
    if (right->kind == Kind::declaration) return defines(left, right);
    return left->kind == Kind::namespace_ && right->kind == Kind::namespace_;
  }
  if (right->kind != Kind::declaration) return defines(right, left);
  return left->signature.empty() == right->signature.empty() &&
         left.parameters().types == right.parameters().types;
}

Entity Identities::definition_of(const Entity& entity) {
  if (entity->kind != Kind::declaration) return entity;
  const auto [entry, is_new] = definitions_.try_emplace(entity.definition, entity);
  if (!is_new) return entry->second;

  // A type that others declare is more likely a header's than one that a source file keeps to itself.
  constexpr int shared_type = 50;
  const store::Catalog& catalog = workspace_.view().catalog();
  const bool is_of_type = declares_type(entity);
  std::vector<std::pair<int, Site>> heap;
  for (const Site& site : workspace_.sites(entity->name).all(is_of_type ? As::type : As::definition)) {
    const int bonus = is_of_type && is_header(catalog.path(site.document)) ? shared_type : 0;
    heap.emplace_back(nearness(catalog, site.document, entity.file->path()) + bonus, site);
  }
  const auto is_worse = [](const auto& left, const auto& right) {
    return left.first != right.first ? left.first < right.first : left.second > right.second;
  };
  std::make_heap(heap.begin(), heap.end(), is_worse);
  const auto has_same_owner = [&](const store::BlockDefinition& definition) {
    return definition.name == entity->name && definition.container == entity->container;
  };
  for (; !heap.empty(); heap.pop_back()) {
    std::pop_heap(heap.begin(), heap.end(), is_worse);
    for (const Entity& definition : workspace_.select({&heap.back().second, 1}, has_same_owner)) {
      if (defines(definition, entity)) return entry->second = definition;
    }
  }
  return entity;
}

bool Identities::is_same(const Entity& entity, const Entity& definition) {
  if (!look_like_one_symbol(entity, definition)) return false;
  return entity->kind != Kind::declaration || definition->kind == Kind::declaration ||
         definition_of(entity) == definition;
}

bool Identities::is_unambiguous(std::string_view name) {
  const auto [entry, is_new] = unambiguous_.try_emplace(name, false);
  if (!is_new) return entry->second;
  if (workspace_.sites(name).has_more_than(max_sites_compared, As::symbol)) return false;
  Entity first;
  const auto differs = [&](const Entity& entity) {
    if (!first) first = definition_of(entity);
    return !is_same(entity, first);
  };
  return entry->second = !workspace_.has_entity(name, As::symbol, differs);
}

bool Identities::may_be_member(std::string_view name, bool must_be_type) {
  const auto [entry, is_new] = member_names_.try_emplace({name, must_be_type}, true);
  const As role = must_be_type ? As::type_name : As::symbol;
  if (!is_new || workspace_.sites(name).has_more_than(max_sites_searched, role)) return entry->second;
  return entry->second = workspace_.has_entity(name, role, [&](const Entity& entity) {
    if (must_be_type && !is_type(entity->kind) && entity->kind != Kind::typedef_) return false;
    return !entity.file->is_c_family() ? !entity->container.empty()
                                       : entity->kind == Kind::enumerator || is_member(entity);
  });
}

bool Identities::is_member(const Entity& entity) {
  if (entity->kind == Kind::member || entity->kind == Kind::method) return true;
  if (entity->container.empty() || entity->kind == Kind::enumerator || entity->kind == Kind::namespace_)
    return false;
  // Mostly its container lies round it, which saves asking the dictionary.
  for (const store::BlockDefinition& scope : entity.file->block(entity.block).definitions) {
    if (scope.line > entity->line) break;
    if (scope.end_line < entity->line || &scope == entity.definition || scope.name != entity->container)
      continue;
    if (is_type(scope.kind) || scope.kind == Kind::namespace_) return is_type(scope.kind);
  }
  return workspace_.sites(entity->container).mostly_name_types();
}

const std::vector<Entity>& Identities::owned_by(std::string_view container, std::string_view name) {
  const auto [entry, is_new] = owned_.try_emplace({container, name});
  if (!is_new) return entry->second;
  // A file that defines a member names its owner somewhere, so most files with the name need not be read.
  NameSites& mentions = workspace_.sites(container);
  std::vector<Site> sites = workspace_.sites(name).all(As::definition);
  std::erase_if(sites, [&](const Site& site) { return mentions.in(site.document, As::code).empty(); });
  return entry->second = workspace_.select(sites, [&](const store::BlockDefinition& definition) {
    return definition.name == name && definition.container == container &&
           definition.kind != Kind::declaration;
  });
}

}  // namespace descry::navigation
