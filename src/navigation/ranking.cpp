// Ranks the definitions of a name that no rule of scope has settled.
#include <algorithm>
#include <limits>
#include <set>

#include "navigation/resolver.h"

namespace descry::navigation {
namespace {

using lang::Kind;

// Of the definitions that a file does not import, this many are read on either side of it in order of path.
constexpr ptrdiff_t neighbouring_sites = 50;
// C and C++ must include a type to use it, so one that is out of reach is a long shot.
constexpr ptrdiff_t neighbouring_types = 8;
constexpr size_t max_candidates = 100;

// What each piece of evidence is worth, on the scale of nearness().
namespace worth {
constexpr int qualifier = 500;
constexpr int right_kind = 500;
constexpr int same_language = 300;
constexpr int reachable = 200;
constexpr int visible = 250;  // Not private to another file, class or function.
constexpr int argument_count = 150;
constexpr int same_scope = 45;
constexpr int argument_type = 10;
constexpr int import_step = -4;
// Candidates closer than this are about equally likely.
constexpr int margin = 40;
constexpr int member_margin = 150;
}  // namespace worth

std::string_view family_of(const SourceFile& file) {
  const std::string_view name = file.language().name();
  if (file.is_c_family()) return "c";
  if (name == "typescript") return "javascript";
  return name == "kotlin" || name == "scala" || name == "groovy" ? "java" : name;
}

std::set<Site> neighbours_of(const SourceFile& file, std::span<const Site> sites, ptrdiff_t each_side) {
  const auto here = std::lower_bound(sites.begin(), sites.end(), Site{file.id(), 0});
  return {here - std::min(each_side, here - sites.begin()), here + std::min(each_side, sites.end() - here)};
}

bool names_type(const Entity& entity) {
  return is_type(entity->kind) || entity->kind == Kind::typedef_ || entity->kind == Kind::namespace_ ||
         entity->kind == Kind::module || (entity->kind == Kind::declaration && entity->signature.empty());
}

bool has_qualifier(const Entity& entity, std::string_view qualifier) {
  if (entity->container == qualifier) return true;
  const std::string_view path = entity.file->path();
  if (!entity.file->is_c_family())
    return stem_of(path) == qualifier || file_name_of(directory_of(path)) == qualifier;
  // Enumerators belong to the scopes round their enum too.
  if (entity->kind != Kind::enumerator) return false;
  const std::vector<Entity> scopes = entity.file->enclosing(entity->line);
  return std::any_of(scopes.begin(), scopes.end(),
                     [&](const Entity& scope) { return scope->name == qualifier; });
}

}  // namespace

int Resolver::best_score(const std::vector<Scored>& scored) {
  int best = std::numeric_limits<int>::min() / 2;
  for (const Scored& each : scored) best = std::max(best, each.score);
  return best;
}

int Resolver::place_score(const Entity& candidate, const Usage& usage, SourceFile& from) {
  int score = nearness(workspace_.view().catalog(), candidate.file->id(), from.path());
  if (family_of(*candidate.file) != family_of(from)) score -= worth::same_language;
  if (identities_.is_unambiguous(usage.name)) return score;
  if (const std::optional<unsigned> distance = imports_.distance(from, candidate.file->id())) {
    return score + worth::reachable + worth::import_step * static_cast<int>(*distance);
  }
  if (!candidate.file->is_c_family()) {
    // A package's files see one another.
    return directory_of(candidate.file->path()) == directory_of(from.path()) ? score + worth::reachable / 2
                                                                             : score;
  }
  const bool is_linked =
      (candidate->kind == Kind::function || candidate->kind == Kind::variable) && !is_static(candidate);
  return is_linked || is_header(candidate.file->path()) ? score : score - worth::visible;
}

// Whether the bare name means something else than this struct, union or enum. A header may be C or C++.
bool Resolver::needs_its_tag(const Entity& candidate, const SourceFile& from) {
  if (!is_type(candidate->kind)) return false;
  if (candidate.file->language().name() == "c" || from.language().name() == "c") return true;
  const std::vector<Entity> namesakes =
      workspace_.entities(candidate->name, candidate.file->id(), As::definition);
  return std::any_of(namesakes.begin(), namesakes.end(), [&](const Entity& namesake) {
    return namesake->kind == Kind::typedef_ && namesake->container == candidate->container;
  });
}

// `scopes` lie round the use.
int Resolver::fit_score(const Entity& candidate, const Usage& usage, const SourceFile& from,
                        const std::vector<Entity>& scopes) {
  const Kind kind = candidate->kind;
  int score = 0;
  if (usage.wants_type && !names_type(candidate) && kind != Kind::macro) score -= worth::right_kind;
  if (candidate.file->is_c_family()) {
    if (usage.is_tagged ? kind == Kind::typedef_ : needs_its_tag(candidate, from)) score -= worth::visible;
    if (usage.is_member() && (!identities_.is_member(candidate) || is_type(kind))) score -= worth::right_kind;
    if (usage.is_call && (kind == Kind::enumerator || kind == Kind::namespace_)) score -= worth::right_kind;
    if (!usage.is_call && kind == Kind::macro && !candidate->signature.empty()) score -= worth::visible;
    if (!usage.is_call && usage.is_member() && !candidate->signature.empty()) score -= worth::visible;
  }
  if (is_constructor(candidate)) score -= worth::right_kind;
  // Other languages have more ways to pass arguments than counting them allows for.
  if (!usage.fits(candidate)) score -= candidate.file->is_c_family() ? worth::argument_count : worth::margin;
  if (!usage.qualifier.empty() && (usage.access == Access::scope || !candidate.file->is_c_family()) &&
      has_qualifier(candidate, usage.qualifier)) {
    return score + worth::qualifier;
  }
  if (usage.is_member()) return identities_.is_member(candidate) ? score : score - worth::member_margin;

  return score + scope_score(candidate, usage, scopes);
}

int Resolver::scope_score(const Entity& candidate, const Usage& usage, const std::vector<Entity>& scopes) {
  // What a function defines is its own.
  if (!scopes.empty() && candidate.file == scopes.front().file && candidate->kind != Kind::macro) {
    const Entity home = candidate.file->function_at(candidate->line);
    if (home && home->line != candidate->line) {
      return std::find(scopes.begin(), scopes.end(), home) != scopes.end() ? 2 * worth::same_scope
                                                                           : -worth::visible;
    }
  }
  const auto shares_scope = [&](const Entity& scope) {
    return scope->name == candidate->container || scope->container == candidate->container;
  };
  if (std::any_of(scopes.begin(), scopes.end(), shares_scope)) return worth::same_scope;
  const bool may_be_nested_type = usage.wants_type && scopes.empty();
  return identities_.is_member(candidate) && !may_be_nested_type ? -worth::visible : 0;
}

// The positions at which the overloads that fit a call differ. Only there is an argument's type worth
// finding.
std::vector<size_t> Resolver::telling_arguments(std::span<const Entity> overloads, const Usage& usage) {
  std::vector<const Parameters*> lists;
  for (const Entity& overload : overloads) {
    if (overload->kind != Kind::macro && usage.fits(overload)) lists.push_back(&overload.parameters());
  }
  std::vector<size_t> telling;
  for (size_t position = 0; usage.arguments && position < usage.arguments->size(); ++position) {
    const auto differ = [&](const Parameters* left, const Parameters* right) {
      const bool is_left = position < left->types.size();
      if (is_left != (position < right->types.size())) return true;
      return is_left && (left->types[position] != right->types[position] ||
                         left->types[position].is_pointer != right->types[position].is_pointer);
    };
    if (std::adjacent_find(lists.begin(), lists.end(), differ) != lists.end()) telling.push_back(position);
  }
  return telling;
}

int Resolver::argument_score(const Entity& candidate, const Usage& usage, std::span<const size_t> telling) {
  if (!usage.arguments || !candidate->signature.starts_with('(')) return 0;
  if (!usage.fits(candidate)) return -worth::argument_count;
  if (!candidate.file->is_c_family()) return 0;
  const std::vector<ParameterType>& types = candidate.parameters().types;
  int score = 0;
  for (const size_t position : telling) {
    if (position >= types.size()) break;
    const std::string_view wanted = types[position].word;
    const Cursor argument = (*usage.arguments)[position];
    if (types[position].is_pointer && type_of(argument).is_pointer) score += worth::argument_type / 2;
    if (argument.is(lang::TokenKind::string)) {
      score += wanted == "char" || wanted.find("tring") != std::string_view::npos ? worth::argument_type : 0;
    } else if (workspace_.sites(wanted).has(As::type)) {
      // A class fits its own type best, and then that of a base. What is no class hardly fits.
      std::vector<Entity> classes = classes_of(type_of(argument));
      const size_t own = classes.size();
      size_t at = 0;
      for (; at < classes.size() && at < max_candidates && classes[at]->name != wanted; ++at) {
        const std::vector<Entity>& inherited = bases(classes[at]);
        classes.insert(classes.end(), inherited.begin(), inherited.end());
      }
      score += at == classes.size() ? -worth::argument_type / 2 : worth::argument_type * (at < own ? 2 : 1);
    }
  }
  return score;
}

Answer& Resolver::conclude(std::vector<Scored> scored, int margin) {
  std::sort(scored.begin(), scored.end(), [](const Scored& left, const Scored& right) {
    return left.score != right.score ? left.score > right.score
                                     : left.entity.position() < right.entity.position();
  });
  Answer& answer = answers_.emplace_back();
  for (const Scored& each : scored) {
    const auto known =
        std::find_if(answer.candidates.begin(), answer.candidates.end(),
                     [&](const Entity& other) { return look_like_one_symbol(other, each.entity); });
    if (known != answer.candidates.end()) {
      // A type's definition within reach settles which one a forward declaration means.
      if ((*known)->kind == Kind::declaration && is_type(each.entity->kind) &&
          each.score > worth::reachable / 2) {
        *known = each.entity;
      }
      continue;
    }
    answer.has_more = answer.candidates.size() == max_candidates;
    if (answer.has_more) break;
    answer.candidates.push_back(each.entity);
    answer.plausible += each.score > scored.front().score - margin ? 1 : 0;
  }
  return answer;
}

// The file's own candidates, if one of them fits so well that nothing it includes could come near.
std::vector<Resolver::Scored> Resolver::score_own(const Usage& usage, SourceFile& from,
                                                  const std::vector<Entity>& scopes) {
  if (!from.is_c_family() || usage.access != Access::plain) return {};
  std::vector<Scored> scored;
  bool is_settled = false;
  for (const Entity& candidate : workspace_.entities(usage.name, from.id(), As::symbol)) {
    const int fit = fit_score(candidate, usage, from, scopes);
    is_settled |= fit >= 0 && candidate->kind != Kind::declaration;
    scored.push_back({candidate, place_score(candidate, usage, from) + fit});
  }
  return is_settled ? scored : std::vector<Scored>();
}

// Reads what the file imports, and looks further only if none of that fits.
std::vector<Resolver::Scored> Resolver::score_candidates(const Usage& usage, SourceFile& from,
                                                         const std::vector<Entity>& scopes) {
  const std::span<const Site> all = workspace_.sites(usage.name).all(As::symbol);
  std::vector<Site> read;
  std::vector<Scored> scored;
  const auto add = [&](const Entity& candidate) {
    scored.push_back(
        {candidate, place_score(candidate, usage, from) + fit_score(candidate, usage, from, scopes)});
  };
  const auto is_read = [&](const Site& site) { return std::binary_search(read.begin(), read.end(), site); };
  const bool is_qualified = usage.access == Access::scope && !usage.qualifier.empty();
  if (!identities_.is_unambiguous(usage.name)) {
    const Bitset& reached = imports_.reach(from);
    std::copy_if(all.begin(), all.end(), std::back_inserter(read),
                 [&](const Site& site) { return reached.test(site.document); });
    for (const Entity& candidate : workspace_.entities(usage.name, read)) add(candidate);
    // A macro may have opened the namespace that a type lies in.
    const auto lacks_only_namespace = [&](const Scored& each) {
      return is_qualified && usage.wants_type && from.is_c_family() && is_type(each.entity->kind) &&
             each.entity->container.empty();
    };
    const bool needs_qualifier =
        is_qualified && std::none_of(scored.begin(), scored.end(), lacks_only_namespace);
    const int enough = worth::reachable / 2 + (needs_qualifier ? worth::qualifier : 0);
    if (best_score(scored) > enough && (from.is_c_family() || !usage.is_member())) return scored;
  }

  NameSites& sites = workspace_.sites(usage.name);
  std::set<Site> further = usage.wants_type && from.is_c_family() && sites.has(As::type_name)
                               ? neighbours_of(from, sites.all(As::type_name), neighbouring_types)
                               : neighbours_of(from, all, neighbouring_sites);
  if (is_qualified && further.size() < all.size()) {
    for (const Entity& owned : identities_.owned_by(usage.qualifier, usage.name))
      further.insert({owned.file->id(), owned.block});
  }
  std::erase_if(further, is_read);
  for (const Entity& candidate : workspace_.entities(usage.name, std::vector(further.begin(), further.end())))
    add(candidate);
  return scored;
}

// Lets the types of arguments break a tie between functions. Returns whether there was one.
bool Resolver::compare_overloads(std::vector<Scored>& scored, const Usage& usage) {
  if (!usage.arguments || usage.arguments->empty() || usage.is_member()) return false;
  const int best = best_score(scored);
  const auto is_overload = [&](const Scored& each) {
    return each.score > best - worth::margin && each.entity->signature.starts_with('(') &&
           usage.fits(each.entity);
  };
  std::vector<Entity> overloads;
  for (const Scored& each : scored) {
    if (is_overload(each)) overloads.push_back(each.entity);
  }
  const std::vector<size_t> telling = telling_arguments(overloads, usage);
  if (telling.empty()) return false;
  for (Scored& each : scored) {
    if (is_overload(each)) each.score += argument_score(each.entity, usage, telling) * 2;
  }
  return true;
}

// A C or C++ class that needs no ranking, though constructors and forward declarations share its name.
Entity Resolver::sole_type(const Usage& usage, SourceFile& from) {
  NameSites& sites = workspace_.sites(usage.name);
  if (!usage.wants_type || !from.is_c_family() || sites.has_more_than(1, As::type) || sites.has(As::alias) ||
      sites.has(As::module))
    return {};
  std::vector<Entity> types = workspace_.entities(usage.name, sites.all(As::type));
  std::erase_if(types, [](const Entity& entity) { return !is_type(entity->kind); });
  if (types.size() != 1) return {};
  const Entity type = types.front();
  const bool is_near = type.file == &from || (type.file->is_c_family() && is_header(type.file->path()));
  const bool has_other_owner =
      usage.qualifier.empty() ? identities_.is_member(type) : usage.qualifier != type->container;
  return is_near && !has_other_owner ? type : Entity();
}

// `line` is 0 where only the file is known.
const Answer& Resolver::rank_all(const Usage& usage, SourceFile& from, uint32_t line) {
  const bool is_qualified = usage.access == Access::scope && from.is_c_family() && !usage.qualifier.empty();
  // Such as `std::`: what it owns is not in the index, whatever else has the same name.
  if (is_qualified && !workspace_.sites(usage.qualifier).has(As::symbol) &&
      identities_.owned_by(usage.qualifier, usage.name).empty()) {
    return none_;
  }
  const std::vector<Entity> scopes =
      line == 0 || usage.is_member() ? std::vector<Entity>() : from.enclosing(line);
  const unsigned flags =
      static_cast<unsigned>(usage.access) * 4 + (usage.wants_type ? 2 : 0) + (usage.is_tagged ? 1 : 0);
  const auto key = std::tuple(&from, scopes.empty() ? nullptr : scopes.front().definition, flags,
                              usage.arguments ? usage.arguments->size() + 1 : 0, usage.name,
                              usage.is_member() && from.is_c_family() ? "" : usage.qualifier);
  if (const auto known = by_usage_.find(key); known != by_usage_.end()) return *known->second;
  workspace_.session().cancellation().check();

  if (const Entity type = sole_type(usage, from)) return *(by_usage_[key] = &conclude({{type, 0}}, 1));
  std::vector<Scored> scored = score_own(usage, from, scopes);
  if (scored.empty()) scored = score_candidates(usage, from, scopes);
  const bool holds_for_this_use_alone =
      from.is_c_family() && from.language().name() != "c" && compare_overloads(scored, usage);
  const int best = best_score(scored);
  Answer& answer = conclude(std::move(scored), usage.is_member() ? worth::member_margin : worth::margin);
  if (!holds_for_this_use_alone) by_usage_.emplace(key, &answer);
  if (answer.candidates.empty()) return answer;

  const bool lacks_owner =
      (is_qualified || usage.is_member()) && best < worth::qualifier - worth::member_margin;
  answer.is_guess = best < -worth::member_margin ||
                    (lacks_owner && (is_qualified || !identities_.is_unambiguous(usage.name)));
  const bool is_stranger = is_qualified && lacks_owner && !imports_.distance(from, answer.first().file->id());
  if (from.is_c_family() && (best < -worth::visible || is_stranger)) answer.plausible = 0;
  return answer;
}

}  // namespace descry::navigation
