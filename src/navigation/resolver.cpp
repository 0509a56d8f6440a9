#include "navigation/resolver.h"

#include <algorithm>
#include <array>

namespace descry::navigation {
namespace {

using lang::Kind;

constexpr size_t max_classes_searched = 64;
constexpr size_t max_sites_compared = 8;
constexpr int overload_margin = 5;

// Where a method reaches its own members only through `self` or `this`.
constexpr auto explicit_receiver_languages = std::to_array<std::string_view>(
    {"python", "javascript", "typescript", "php", "perl", "golang", "rust", "lua"});

bool has_implicit_receiver(const SourceFile& file) {
  return std::find(explicit_receiver_languages.begin(), explicit_receiver_languages.end(),
                   file.language().name()) == explicit_receiver_languages.end();
}

bool is_constructor(const Entity& entity) {
  return entity->name == entity->container && !entity->signature.empty();
}

// A namespace is defined many times, and a declaration without a definition may be repeated.
bool is_same_symbol(const Entity& left, const Entity& right) {
  if (left.file == right.file && left.block == right.block && left->place == right->place) return true;
  return left->kind == right->kind && left->container == right->container &&
         (left->kind == Kind::namespace_ ||
          (left->kind == Kind::declaration && have_same_parameters(left->signature, right->signature)));
}

bool defines(const Entity& definition, const Entity& declaration) {
  if (definition->kind == Kind::declaration ||
      definition.file->is_c_family() != declaration.file->is_c_family()) {
    return false;
  }
  const Cursor before = declaration.cursor().previous();
  if (before.is("class") || before.is("struct") || before.is("union") || before.is("enum")) {
    return is_type(definition->kind);
  }
  if (definition.file != declaration.file && is_static(definition)) return false;
  if (definition->kind == Kind::method) return true;
  if (declaration->signature.empty()) return definition->kind == Kind::variable || is_type(definition->kind);
  if (definition->kind != Kind::function) return false;
  return definition.file->language().name() == "c" ||
         have_same_parameters(definition->signature, declaration->signature);
}

}  // namespace

Entity Resolver::entity_of(const Symbol& symbol) {
  SourceFile& file = workspace_.file(symbol.position.path);
  const Cursor cursor = file.cursor_at(symbol.position.line, symbol.position.column);
  const Entity first = cursor ? file.defined_at(cursor) : Entity();
  if (!first || first->name == symbol.name) return first;
  // One place can define two names.
  for (const Entity& entity : workspace_.entities(symbol.name, std::array{Site{file.id(), first.block}})) {
    if (entity->place == first->place) return entity;
  }
  return first;
}

const Answer& Resolver::resolve(const Cursor& name, bool wants_type) {
  // The entry is made first, so that a name whose meaning depends on itself gets none.
  const auto [entry, is_new] = by_token_.try_emplace({&name.token(), wants_type}, &none_);
  if (!is_new) return *entry->second;
  if (const Entity defined = name.file().defined_at(name)) {
    entry->second = &conclude({{defined, 0}}, 1);
  } else if (name.is_word()) {
    Usage usage = usage_at(name);
    usage.wants_type |= wants_type;
    entry->second = &look_up(name, usage);
  }
  return *entry->second;
}

const Answer& Resolver::look_up(const Cursor& name, const Usage& usage) {
  if (const Entity local = find_local(name, usage)) return conclude({{local, 0}}, 1);
  if (usage.access == Access::label || workspace_.sites(usage.name).sites.empty()) return none_;
  const std::vector<Entity> members = find_members(owners_of(name, usage), usage);
  if (members.empty()) return rank_all(usage, name.file(), name.line());
  std::vector<Scored> scored;
  scored.reserve(members.size());
  for (const Entity& member : members)
    scored.push_back({member, members.size() > 1 ? argument_score(member, usage) : 0});
  return conclude(std::move(scored), overload_margin);
}

Entity Resolver::find_local(const Cursor& name, const Usage& usage) {
  const bool wants_label = usage.access == Access::label;
  if ((usage.access != Access::plain && !wants_label) || usage.is_tagged) return {};
  SourceFile& file = name.file();
  const uint32_t line = name.line();
  const Entity function = wants_label ? file.function_at(line) : Entity();
  const std::span<const store::BlockId> blocks = workspace_.sites(usage.name).locals_in(file);
  for (size_t left = blocks.size(); left > 0; --left) {
    const uint32_t number = blocks[left - 1] - file.first_block();
    if (number > name.block() && !wants_label) continue;
    const std::vector<store::BlockDefinition>& all = file.block(number).definitions;
    for (auto local = all.rbegin(); local != all.rend(); ++local) {
      if (local->name != usage.name || !lang::is_local(local->kind) ||
          (local->kind == Kind::label) != wants_label)
        continue;
      const Entity entity{&file, number, &*local};
      const bool precedes = number < name.block() || local->place.begin < name.token().begin;
      if (wants_label ? function && function.spans(local->line) : precedes && entity.spans(line)) {
        // Of locals, only a template's parameter is a type.
        const Cursor before = entity.cursor().previous();
        if (!usage.wants_type || before.is("typename") || before.is("class") || before.is_any(".<,"))
          return entity;
      }
    }
  }
  return {};
}

// The classes to look for a name in, in order.
std::vector<Entity> Resolver::owners_of(const Cursor& name, const Usage& usage) {
  if (usage.access == Access::plain && (usage.is_tagged || !has_implicit_receiver(name.file()))) return {};
  if (usage.access == Access::plain || usage.access == Access::initializer) return enclosing_classes(name);
  if (usage.access == Access::designator) return initialized_type(name).classes;
  if (usage.access == Access::scope) {
    if (usage.owner.is("Self") || usage.owner.is("self")) return enclosing_classes(name);
    const NameSites& sites = workspace_.sites(usage.qualifier);
    return sites.namespaces > sites.types ? std::vector<Entity>() : type_named(usage.owner).classes;
  }
  Type type = type_of(usage.owner);
  if (usage.access == Access::dot && name.file().is_c_family()) return type.classes;
  // Smart pointers and iterators pass `->` on.
  const bool looks_through = usage.access == Access::arrow && !type.is_pointer;
  type.classes.insert(looks_through ? type.classes.begin() : type.classes.end(), type.arguments.begin(),
                      type.arguments.end());
  return type.classes;
}

std::vector<Entity> Resolver::enclosing_classes(const Cursor& cursor) {
  std::vector<Entity> classes;
  std::string_view outer;
  for (const Entity& scope : cursor.file().enclosing(cursor.line())) {
    if (is_type(scope->kind)) classes.push_back(scope);
    if (is_type(scope->kind) || (lang::is_callable(scope->kind) && outer.empty()) ||
        scope->kind == Kind::variable) {
      outer = scope->container;
    }
  }
  // A member defined outside its class names it, and that class may lie in another.
  while (!outer.empty() && classes.size() < max_classes_searched) {
    const NameSites& sites = workspace_.sites(outer);
    const Entity type = sites.types > sites.namespaces ? find_class({{}, outer}, cursor.file()) : Entity();
    if (!type || std::find(classes.begin(), classes.end(), type) != classes.end()) break;
    classes.push_back(type);
    outer = type->container;
  }
  return classes;
}

std::vector<Entity> Resolver::find_members(const std::vector<Entity>& classes, const Usage& usage) {
  std::vector<Entity> pending(classes.rbegin(), classes.rend());
  std::vector<Entity> unfitting;
  for (size_t searched = 0; !pending.empty() && searched < max_classes_searched; ++searched) {
    const Entity type = pending.back();
    pending.pop_back();
    std::vector<Entity> members = own_members(type, usage);
    const auto fits = [&](const Entity& member) {
      return !usage.arguments || !member->signature.starts_with('(') ||
             accepts_argument_count(member->signature, usage.arguments->size());
    };
    if (std::any_of(members.begin(), members.end(), fits)) return members;
    if (unfitting.empty()) unfitting = std::move(members);
    const std::vector<Entity>& inherited = bases(type);
    pending.insert(pending.end(), inherited.rbegin(), inherited.rend());
  }
  return unfitting;
}

std::vector<Entity> Resolver::own_members(const Entity& type, const Usage& usage) {
  std::vector<Entity> members = workspace_.entities(usage.name, workspace_.sites(usage.name).in(*type.file));
  const bool has_body =
      is_type(type->kind) && type.file->is_c_family() && type.file->language().name() != "objc";
  std::erase_if(members, [&](const Entity& member) {
    const bool is_inside = type.spans(member->line);
    if (member == type || is_constructor(member) || (has_body && !is_inside)) return true;
    if (usage.wants_type && !is_type(member->kind) && member->kind != Kind::typedef_) return true;
    if (usage.is_member() && type.file->is_c_family() && is_type(member->kind)) return true;
    const bool is_inner_enumerator = is_inside && member->kind == Kind::enumerator && !usage.is_member();
    return member->container != type->name && !is_inner_enumerator;
  });
  // In Go and Rust, among others, methods may lie in other files than their type.
  if (members.empty() && !has_body) {
    for (const Entity& member : owned_by(type->name, usage.name)) {
      if (directory_of(member.file->path()) == directory_of(type.file->path())) members.push_back(member);
    }
  }
  return members;
}

const std::vector<Entity>& Resolver::owned_by(std::string_view container, std::string_view name) {
  const auto [entry, is_new] = by_container_.try_emplace({container, name});
  if (is_new) {
    entry->second =
        workspace_.select(workspace_.sites(name).sites, [&](const store::BlockDefinition& definition) {
          return definition.name == name && definition.container == container &&
                 definition.kind != Kind::declaration;
        });
  }
  return entry->second;
}

Entity Resolver::definition_of(const Entity& entity) {
  if (entity->kind != Kind::declaration) return entity;
  const auto [entry, is_new] = definitions_.try_emplace(entity.definition, entity);
  if (!is_new) return entry->second;
  std::optional<int> best;
  for (const Entity& definition : owned_by(entity->container, entity->name)) {
    const int score = nearness(workspace_.view().catalog(), definition.file->id(), entity.file->path());
    if ((best && score <= *best) || !defines(definition, entity)) continue;
    best = score;
    entry->second = definition;
  }
  return entry->second;
}

Entity Resolver::find_class(const QualifiedName& name, SourceFile& from, const Entity& other_than) {
  const Usage usage{.name = name.name,
                    .access = name.qualifier.empty() ? Access::plain : Access::scope,
                    .qualifier = name.qualifier,
                    .wants_type = true};
  for (const Entity& candidate : rank_all(usage, from, 0).candidates) {
    if (candidate == other_than) continue;
    const Type type = declared_type(candidate);
    const bool is_class =
        (is_type(candidate->kind) || candidate->kind == Kind::typedef_) && !type.classes.empty();
    return is_class ? type.classes.front() : Entity();
  }
  return {};
}

const std::vector<Entity>& Resolver::bases(const Entity& type) {
  const auto [entry, is_new] = bases_.try_emplace(type.definition);
  if (!is_new || !is_type(type->kind)) return entry->second;
  std::vector<Entity> found;
  for (const QualifiedName& name : bases_of(type->signature)) {
    if (const Entity base = find_class(name, *type.file, type)) found.push_back(base);
  }
  return entry->second = std::move(found);
}

bool Resolver::is_unambiguous(std::string_view name) {
  const auto [entry, is_new] = unambiguous_.try_emplace(name, false);
  const std::vector<Site>& sites = workspace_.sites(name).sites;
  if (!is_new || sites.size() > max_sites_compared) return entry->second;
  const std::vector<Entity> all = workspace_.entities(name, sites);
  return entry->second = std::all_of(all.begin(), all.end(), [&](const Entity& entity) {
           return definition_of(entity) == definition_of(all.front());
         });
}

Certainty Resolver::means(const Cursor& name, const Entity& target) {
  if (const Entity defined = name.file().defined_at(name)) {
    return is_same_symbol(definition_of(defined), target) ? Certainty::yes : Certainty::no;
  }
  // Working out a receiver's type is the costly part, and needless if the name can mean only one thing.
  const Cursor before = name.previous();
  if ((before.is(".") || before.is("->")) && is_member(target) && is_unambiguous(target->name))
    return Certainty::yes;
  const Answer& answer = resolve(name);
  const auto end = answer.candidates.begin() + static_cast<ptrdiff_t>(answer.plausible);
  const bool is_plausible = std::any_of(answer.candidates.begin(), end, [&](const Entity& candidate) {
    const bool constructs = is_constructor(target) && is_type(candidate->kind) && call_after(name);
    return constructs || is_same_symbol(candidate, target);
  });
  if (!is_plausible) return Certainty::no;
  return answer.is_sure() ? Certainty::yes : Certainty::perhaps;
}

}  // namespace descry::navigation
