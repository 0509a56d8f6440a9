#include "navigation/resolver.h"

#include <algorithm>

#include "lang/word_list.h"

namespace descry::navigation {
namespace {

using lang::Kind;

constexpr size_t max_classes_searched = 64;

constexpr int overload_margin = 5;

// Elsewhere a method reaches its own members only through `self` or `this`.
bool has_implicit_receiver(const SourceFile& file) {
  return !lang::is_listed("python javascript typescript php perl golang rust lua", file.language().name());
}

}  // namespace

Entity Resolver::entity_of(const Symbol& symbol) {
  SourceFile& file = workspace_.file(symbol.position.path);
  if (file.block_count() == 0) return {};
  const Position& position = symbol.position;
  // This needs no tokens, and one place can define two names.
  const Site site{file.id(), file.block_of_line(position.line)};
  for (const Entity& entity : workspace_.entities(symbol.name, {&site, 1})) {
    if (entity->line == position.line && file.use_at(site.block, entity->place).column == position.column)
      return entity;
  }
  const Cursor cursor = file.cursor_at(position.line, position.column);
  const Entity defined = cursor ? file.defined_at(cursor) : Entity();
  return defined && defined->name == symbol.name ? defined : Entity();
}

Entity Resolver::own_copy_of(const Entity& entity) {
  SourceFile& file = workspace_.file(entity.file->id());
  const std::vector<store::BlockDefinition>& theirs = entity.file->block(entity.block).definitions;
  for (size_t at = 0; at < theirs.size(); ++at) {
    if (&theirs[at] == entity.definition)
      return {&file, entity.block, &file.block(entity.block).definitions[at]};
  }
  // Only a compiler saw it.
  return file.defined_at(file.cursor_from(entity.block, entity->place.begin));
}

const Answer& Resolver::resolve(const Cursor& name, bool wants_type) {
  // The entry is made first, so that a name whose meaning depends on itself gets none.
  const auto [entry, is_new] = by_token_.try_emplace({&name.token(), wants_type}, &none_);
  if (!is_new) return *entry->second;
  if (std::vector<Entity> meanings = exact_.meanings_of(name); !meanings.empty()) {
    const size_t plausible = meanings.front().file == &name.file() ? 1 : meanings.size();
    entry->second = &answers_.emplace_back(Answer{std::move(meanings), plausible, false, false, true});
    return *entry->second;
  }
  entry->second = &infer(name, wants_type);
  // The compiler meant something else, which is not indexed.
  if (const Entity first = entry->second->first(); first && exact_.means(name, first) == false) {
    Answer& doubtful = answers_.emplace_back(*entry->second);
    doubtful.plausible = 0;
    entry->second = &doubtful;
  }
  return *entry->second;
}

const Answer& Resolver::infer(const Cursor& name, bool wants_type) {
  if (const Entity defined = name.file().defined_at(name)) return conclude({{defined, 0}}, 1);
  if (!name.is_word()) return none_;
  Usage usage = usage_at(name);
  usage.wants_type |= wants_type;
  return look_up(name, usage);
}

Entity Resolver::definition_of(const Entity& entity) {
  if (entity->kind != Kind::declaration) return entity;
  if (!entity.file->exact().empty()) {
    const Answer& answer = resolve(entity.cursor());
    if (answer.is_exact && is_compiled_definition(answer.first())) return answer.first();
  }
  const Entity likeliest = identities_.definition_of(entity);
  return are_one_symbol(entity, likeliest) == false ? entity : likeliest;
}

const Answer& Resolver::look_up(const Cursor& name, const Usage& usage) {
  if (const Entity local = find_local(name, usage)) return conclude({{local, 0}}, 1);
  if (usage.access == Access::label || !workspace_.sites(usage.name).has(As::symbol)) return none_;
  const std::vector<Entity> members = members_meant(name, usage);
  if (members.empty()) return rank_all(usage, name.file(), name.line());
  if (members.size() == 1) return conclude({{members.front(), 0}}, 1);
  std::vector<Scored> scored;
  scored.reserve(members.size());
  const std::vector<size_t> telling = telling_arguments(members, usage);
  for (const Entity& member : members) scored.push_back({member, argument_score(member, usage, telling)});
  return conclude(std::move(scored), overload_margin);
}

Entity Resolver::find_local(const Cursor& name, const Usage& usage) {
  const bool wants_label = usage.access == Access::label;
  if ((usage.access != Access::plain && !wants_label) || usage.is_tagged) return {};
  SourceFile& file = name.file();
  const uint32_t line = name.line();
  const Entity function = wants_label ? file.function_at(line) : Entity();
  const std::vector<Site> sites = workspace_.sites(usage.name).in(file.id(), As::local);
  for (size_t left = sites.size(); left > 0; --left) {
    const uint32_t number = sites[left - 1].block;
    if (number > name.block() && !wants_label) continue;
    const std::vector<store::BlockDefinition>& all = file.block(number).definitions;
    for (size_t unread = all.size(); unread > 0; --unread) {
      const store::BlockDefinition* local = &all[unread - 1];
      if (local->name != usage.name || !lang::is_local(local->kind) ||
          (local->kind == Kind::label) != wants_label)
        continue;
      const Entity entity{&file, number, local};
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

// The members that a name may mean, from the first class that has any that fit.
std::vector<Entity> Resolver::members_meant(const Cursor& name, const Usage& usage) {
  if (!identities_.may_be_member(usage.name, usage.wants_type)) return {};
  if (usage.access != Access::dot && usage.access != Access::arrow)
    return find_members(owners_of(name, usage), usage);
  const Type type = type_of(usage.owner);
  // Smart pointers and iterators pass `->` on.
  const bool looks_through = usage.access == Access::arrow && !type.is_pointer;
  if (looks_through) {
    std::vector<Entity> members = find_members(type.arguments, usage);
    if (std::any_of(members.begin(), members.end(), [&](const Entity& member) { return usage.fits(member); }))
      return members;
  }
  std::vector<Entity> owners = classes_of(type);
  // Source files may each complete a header's opaque type in their own way.
  for (Entity& owner : owners) {
    if (!owner.file->is_c_family() || is_header(owner.file->path())) continue;
    for (const Entity& own : workspace_.entities(owner->name, name.file().id(), As::type)) {
      if (owner.file != own.file && is_type(own->kind)) owner = own;
    }
  }
  if (usage.access == Access::arrow || !name.file().is_c_family())
    owners.insert(looks_through ? owners.begin() : owners.end(), type.arguments.begin(),
                  type.arguments.end());
  return find_members(owners, usage);
}

// The classes to look in, in order, for a name that has no receiver.
std::vector<Entity> Resolver::owners_of(const Cursor& name, const Usage& usage) {
  if (usage.access == Access::plain && (usage.is_tagged || !has_implicit_receiver(name.file()))) return {};
  if (usage.access == Access::plain || usage.access == Access::initializer) return enclosing_classes(name);
  if (usage.access == Access::designator) return classes_of(initialized_type(name));
  if (usage.owner.is("Self") || usage.owner.is("self")) return enclosing_classes(name);
  if (workspace_.sites(usage.qualifier).mostly_name_modules()) return {};
  return classes_of(type_named(usage.owner));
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
    const Entity type =
        workspace_.sites(outer).mostly_name_types() ? find_class({{}, outer}, cursor.file()) : Entity();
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
    const auto fits = [&](const Entity& member) { return usage.fits(member); };
    if (std::any_of(members.begin(), members.end(), fits)) return members;
    if (unfitting.empty()) unfitting = std::move(members);
    const std::vector<Entity>& inherited = bases(type);
    pending.insert(pending.end(), inherited.rbegin(), inherited.rend());
  }
  return unfitting;
}

std::vector<Entity> Resolver::own_members(const Entity& type, const Usage& usage) {
  std::vector<Entity> members = workspace_.entities(usage.name, type.file->id(), As::symbol);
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
  if (members.empty() && !has_body && is_type(type->kind)) {
    for (const Entity& member : identities_.owned_by(type->name, usage.name)) {
      if (directory_of(member.file->path()) == directory_of(type.file->path())) members.push_back(member);
    }
  }
  return members;
}

Entity Resolver::find_class(const QualifiedName& name, SourceFile& from, const Entity& other_than) {
  const Usage usage{.name = name.name,
                    .access = name.qualifier.empty() ? Access::plain : Access::scope,
                    .qualifier = name.qualifier,
                    .wants_type = true};
  for (const Entity& candidate : rank_all(usage, from, 0).candidates) {
    if (candidate == other_than) continue;
    const std::vector<Entity> classes = classes_of(type_meant_by(candidate));
    return classes.empty() ? Entity() : classes.front();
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

// Working out classes is the costly part, and needless if the name can mean only one thing and stands where
// that can.
bool Resolver::is_sole_meaning(const Cursor& name, const Entity& target) {
  if (!identities_.is_unambiguous(target->name) || lang::is_local(target->kind)) return false;
  const Cursor before = name.previous();
  const bool is_member = identities_.is_member(target);
  if (before.is(".") || before.is("->")) return is_member;
  if (!name.file().is_c_family() || !target.file->is_c_family() || !lang::is_callable(target->kind))
    return false;
  const Usage usage = usage_at(name);
  if (usage.access == Access::scope) return usage.qualifier == target->container;
  if (usage.access != Access::plain || usage.wants_type || find_local(name, usage)) return false;
  if (!is_member) return name.file().id() == target.file->id();
  const Entity function = name.file().function_at(name.line());
  return function && function->container == target->container;
}

// False where C's and C++'s rules forbid the use: the file includes neither the member's class nor, for
// something private to another source file, that file.
bool Resolver::can_see(SourceFile& from, const Entity& target) {
  if (&from == target.file || !from.is_c_family() || !target.file->is_c_family()) return true;
  std::vector<store::DocumentId> homes{target.file->id()};
  if (!identities_.is_member(target)) return !is_static(target) || imports_.reaches_any(from, homes);
  // A header may count on its includers to have included the class.
  if (is_header(from.path())) return true;
  for (const Site& site : workspace_.sites(target->container).all(As::type)) {
    if (!workspace_.sites(target->name).in(site.document, As::symbol).empty()) homes.push_back(site.document);
  }
  return imports_.reaches_any(from, homes);
}

bool Resolver::may_use(store::DocumentId document, const Entity& target) {
  return !exclusions_.excludes(document, target) ||
         (workspace_.overlay() != nullptr && !workspace_.file(document).exact().empty());
}

Certainty Resolver::means(const Cursor& name, const Entity& target) {
  const std::optional<bool> is_meant = exact_.means(name, target);
  if (is_meant == true) return Certainty::exact;
  // Compilers name only the class in some calls of a constructor.
  return is_meant == false && !is_constructor(target) ? Certainty::no : seems_to_mean(name, target);
}

Certainty Resolver::seems_to_mean(const Cursor& name, const Entity& target) {
  if (exclusions_.excludes(name.file().id(), target)) return Certainty::no;
  if (const Entity defined = name.file().defined_at(name)) {
    return identities_.is_same(defined, target) ? Certainty::yes : Certainty::no;
  }
  if (is_sole_meaning(name, target)) return Certainty::yes;
  // Resolving is the dearest test, unless another target has had it done.
  const bool is_resolved = by_token_.contains({&name.token(), false});
  if (is_resolved && !is_plausible(name, target)) return Certainty::no;
  if (!identities_.is_unambiguous(target->name) &&
      (exclusions_.excludes(name, target) || !can_see(name.file(), target)))
    return Certainty::no;
  if (!is_resolved && !is_plausible(name, target)) return Certainty::no;
  return resolve(name).is_sure() ? Certainty::yes : Certainty::perhaps;
}

bool Resolver::is_plausible(const Cursor& name, const Entity& target) {
  const Answer& answer = resolve(name);
  const auto end = answer.candidates.begin() + static_cast<ptrdiff_t>(answer.plausible);
  return std::any_of(answer.candidates.begin(), end, [&](const Entity& candidate) {
    const bool constructs =
        is_constructor(target) && is_type(definition_of(candidate)->kind) && call_after(name);
    return constructs || are_one_symbol(candidate, target).value_or(identities_.is_same(candidate, target));
  });
}

}  // namespace descry::navigation
