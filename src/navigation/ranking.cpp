// Ranks the definitions of a name that no rule of scope has settled.
#include <algorithm>

#include "navigation/resolver.h"

namespace descry::navigation {
namespace {

using lang::Kind;

// Only the nearest are read of a name that is defined in more places.
constexpr size_t max_sites_ranked = 300;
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

bool is_header(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
  return extension != ".c" && extension != ".cc" && extension != ".cpp" && extension != ".cxx" &&
         extension != ".m" && extension != ".mm" && extension != ".cu";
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
  // Enumerators and the contents of inline namespaces belong to the scope round them too.
  const std::vector<Entity> scopes = entity.file->enclosing(entity->line);
  return entity->kind == Kind::enumerator &&
         std::any_of(scopes.begin(), scopes.end(),
                     [&](const Entity& scope) { return scope->name == qualifier; });
}

}  // namespace

bool is_static(const Entity& entity) {
  if (!entity.file->is_c_family() || is_header(entity.file->path())) return false;
  constexpr size_t max_specifiers = 16;
  Cursor at = entity.cursor().previous();
  for (size_t steps = 0; steps < max_specifiers && at && !at.is_any(";{}"); ++steps, at = at.previous()) {
    if (at.is("static")) return true;
  }
  return false;
}

bool Resolver::is_member(const Entity& entity) {
  if (entity->kind == Kind::member || entity->kind == Kind::method) return true;
  if (entity->container.empty() || entity->kind == Kind::enumerator || entity->kind == Kind::namespace_)
    return false;
  const NameSites& container = workspace_.sites(entity->container);
  return container.types > container.namespaces;
}

std::vector<Entity> Resolver::likeliest_entities(std::string_view name, SourceFile& from) {
  const std::vector<Site>& all = workspace_.sites(name).sites;
  if (all.size() <= max_sites_ranked) return workspace_.entities(name, all);
  std::vector<std::pair<int, Site>> costs;
  costs.reserve(all.size());
  for (const Site& site : all) {
    const int reach = imports_.distance(from, site.document) ? worth::reachable : 0;
    costs.emplace_back(-reach - nearness(workspace_.view().catalog(), site.document, from.path()), site);
  }
  std::partial_sort(costs.begin(), costs.begin() + max_sites_ranked, costs.end());
  std::vector<Site> nearest(max_sites_ranked);
  std::transform(costs.begin(), costs.begin() + max_sites_ranked, nearest.begin(),
                 [](const auto& cost) { return cost.second; });
  return workspace_.entities(name, nearest);
}

int Resolver::place_score(const Entity& candidate, const Usage& usage, SourceFile& from) {
  int score = nearness(workspace_.view().catalog(), candidate.file->id(), from.path());
  if (family_of(*candidate.file) != family_of(from)) score -= worth::same_language;
  if (is_unambiguous(usage.name)) return score;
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

// `scopes` lie round the use.
int Resolver::fit_score(const Entity& candidate, const Usage& usage, const std::vector<Entity>& scopes) {
  const Kind kind = candidate->kind;
  int score = 0;
  if (usage.wants_type && !names_type(candidate) && kind != Kind::macro) score -= worth::right_kind;
  if (candidate.file->is_c_family()) {
    if (usage.is_tagged ? kind == Kind::typedef_
                        : is_type(kind) && candidate.file->language().name() == "c") {
      score -= worth::visible;
    }
    if (usage.is_member() && (!is_member(candidate) || is_type(kind))) score -= worth::right_kind;
    if (usage.is_call && (kind == Kind::enumerator || kind == Kind::namespace_)) score -= worth::right_kind;
    if (!usage.is_call && kind == Kind::macro && !candidate->signature.empty()) score -= worth::visible;
    if (!usage.is_call && usage.is_member() && !candidate->signature.empty()) score -= worth::visible;
  }
  if (candidate->name == candidate->container && !is_type(kind)) score -= worth::right_kind;
  if (!usage.qualifier.empty() && (usage.access == Access::scope || !candidate.file->is_c_family()) &&
      has_qualifier(candidate, usage.qualifier)) {
    return score + worth::qualifier;
  }
  if (usage.is_member()) return is_member(candidate) ? score : score - worth::member_margin;

  const auto shares_scope = [&](const Entity& scope) {
    return scope->name == candidate->container || scope->container == candidate->container;
  };
  if (std::any_of(scopes.begin(), scopes.end(), shares_scope)) return score + worth::same_scope;
  if (is_member(candidate) && !(usage.wants_type && scopes.empty())) score -= worth::visible;
  return score;
}

int Resolver::argument_score(const Entity& candidate, const Usage& usage) {
  if (!usage.arguments || !candidate->signature.starts_with('(')) return 0;
  if (!accepts_argument_count(candidate->signature, usage.arguments->size())) return -worth::argument_count;
  if (usage.arguments->empty() || !candidate.file->is_c_family()) return 0;
  const std::vector<std::string_view> parameters = parameters_of(candidate->signature);
  int score = 0;
  for (size_t position = 0; position < std::min(parameters.size(), usage.arguments->size()); ++position) {
    const std::string_view wanted = type_word_of(parameters[position]);
    const Cursor argument = (*usage.arguments)[position];
    if (argument.is(lang::TokenKind::string)) {
      score += wanted == "char" || wanted.find("tring") != std::string_view::npos ? worth::argument_type : 0;
    } else if (workspace_.sites(wanted).types > 0) {
      // A class fits its own type best, and then that of a base. What is no class hardly fits.
      std::vector<Entity> classes = type_of(argument).classes;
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

const Answer& Resolver::conclude(std::vector<Scored> scored, int margin) {
  std::sort(scored.begin(), scored.end(), [](const Scored& left, const Scored& right) {
    return left.score != right.score ? left.score > right.score
                                     : left.entity.position() < right.entity.position();
  });
  Answer& answer = answers_.emplace_back();
  for (const Scored& each : scored) {
    const bool is_plausible = each.score > scored.front().score - margin;
    if (answer.candidates.size() >= max_candidates && !is_plausible) {
      answer.has_more = true;
      break;
    }
    const Entity entity = definition_of(each.entity);
    if (std::find(answer.candidates.begin(), answer.candidates.end(), entity) != answer.candidates.end())
      continue;
    answer.candidates.push_back(entity);
    answer.plausible += is_plausible ? 1 : 0;
  }
  return answer;
}

// `line` is 0 where only the file is known.
const Answer& Resolver::rank_all(const Usage& usage, SourceFile& from, uint32_t line) {
  // Such as `std::`: what it owns is not in the index, whatever else has the same name.
  if (usage.access == Access::scope && from.is_c_family() && !usage.qualifier.empty() &&
      workspace_.sites(usage.qualifier).sites.empty() && owned_by(usage.qualifier, usage.name).empty()) {
    return none_;
  }
  const std::vector<Entity> scopes =
      line == 0 || usage.is_member() ? std::vector<Entity>() : from.enclosing(line);
  const unsigned flags =
      static_cast<unsigned>(usage.access) * 4 + (usage.wants_type ? 2 : 0) + (usage.is_tagged ? 1 : 0);
  const auto key =
      std::tuple(&from, usage.name, usage.is_member() && from.is_c_family() ? "" : usage.qualifier,
                 scopes.empty() ? nullptr : scopes.front().definition,
                 usage.arguments ? usage.arguments->size() + 1 : 0, flags);
  if (const auto known = by_usage_.find(key); known != by_usage_.end()) return *known->second;
  workspace_.session().cancellation().check();

  std::vector<Scored> scored;
  const Entity function = line == 0 ? Entity() : from.function_at(line);
  for (const Entity& candidate : likeliest_entities(usage.name, from)) {
    int score = place_score(candidate, usage, from) + fit_score(candidate, usage, scopes);
    if (const Entity home =
            candidate.file == &from && line != 0 ? from.function_at(candidate->line) : Entity();
        home && home->line != candidate->line && candidate->kind != Kind::macro && !usage.is_member()) {
      score += home == function ? worth::same_scope : -worth::visible;
    }
    if (usage.arguments && candidate->signature.starts_with('(') &&
        !accepts_argument_count(candidate->signature, usage.arguments->size())) {
      score -= worth::argument_count;
    }
    scored.push_back({candidate, score});
  }
  // Types only break ties between overloads; an answer that they shaped holds for this use alone.
  int best = scored.empty() ? 0 : scored.front().score;
  for (const Scored& each : scored) best = std::max(best, each.score);
  const auto is_overload = [&](const Scored& each) {
    return each.score > best - worth::margin && each.entity->signature.starts_with('(') &&
           from.language().name() != "c";
  };
  const bool compares_types =
      usage.arguments && !usage.is_member() && std::count_if(scored.begin(), scored.end(), is_overload) > 1;
  for (Scored& each : scored) {
    if (compares_types && is_overload(each)) each.score += argument_score(each.entity, usage) * 2;
  }

  const bool is_cut = workspace_.sites(usage.name).sites.size() > max_sites_ranked;
  conclude(std::move(scored), usage.is_member() ? worth::member_margin : worth::margin);
  Answer& answer = answers_.back();
  answer.has_more |= is_cut;
  answer.is_guess = best < -worth::member_margin ||
                    (usage.is_member() && answer.candidates.size() > 1 && best < worth::qualifier);
  if (best < -worth::visible && from.is_c_family()) answer.plausible = 0;
  if (!compares_types) by_usage_.emplace(key, &answer);
  return answer;
}

}  // namespace descry::navigation
