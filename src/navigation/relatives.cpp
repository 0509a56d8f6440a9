#include "navigation/relatives.h"

#include <algorithm>
#include <deque>
#include <map>

#include "navigation/occurrences.h"

namespace descry::navigation {
namespace {

// Lists each symbol once, while there is room.
class Collector {
 public:
  explicit Collector(TreeLimits limits) : room_(std::min(limits.children, limits.nodes)) {}

  // Null if there is no room.
  TreeNode* add(store::DocumentId document, Symbol symbol) {
    const auto [known, is_new] = places_.try_emplace(
        {document, symbol.position.line, symbol.position.column, symbol.name}, nodes_.size());
    if (is_new && nodes_.size() < room_) nodes_.push_back({.symbol = std::move(symbol)});
    if (known->second < nodes_.size()) return &nodes_[known->second];
    places_.erase(known);
    cut();
    return nullptr;
  }

  void add_call(store::DocumentId document, Symbol symbol, Use site, Certainty certainty) {
    TreeNode* node = add(document, std::move(symbol));
    if (node == nullptr) return;
    node->is_guess = certainty == Certainty::perhaps && (node->sites.empty() || node->is_guess);
    site.is_exact = certainty == Certainty::exact;
    node->sites.push_back(std::move(site));
  }

  void cut() { is_cut_ = true; }
  bool is_cut() const { return is_cut_; }

  Relatives take_in_order_found() {
    return {{std::make_move_iterator(nodes_.begin()), std::make_move_iterator(nodes_.end())}, is_cut_};
  }

  Relatives take_in_order_of_path() {
    Relatives found{.is_cut = is_cut_};
    found.nodes.reserve(nodes_.size());
    for (const auto& [place, number] : places_) found.nodes.push_back(std::move(nodes_[number]));
    return found;
  }

 private:
  size_t room_;
  bool is_cut_ = false;
  std::deque<TreeNode> nodes_;
  std::map<std::tuple<store::DocumentId, uint32_t, uint32_t, std::string>, size_t> places_;
};

bool is_call(const Cursor& name) { return call_after(name) && !name.file().defined_at(name); }

Use use_of(const Cursor& name) {
  return name.file().use_at(name.block(), {name.token().begin, name.token().end});
}

Symbol caller_at(const Cursor& call, std::string_view revision) {
  if (const Entity function = call.file().function_at(call.line())) return to_symbol(function, revision);
  const std::string_view path = call.file().path();
  return {
      {std::string(path), std::string(revision), 1, 1}, std::string(file_name_of(path)), lang::Kind::module};
}

// Without `callees`, one collector takes every call of the name.
void add_callers(Crew& crew, std::string_view name, std::span<const Entity> callees, size_t most,
                 std::span<Collector> collectors) {
  struct Call {
    size_t callee;
    Symbol caller;
    Use site;
    Certainty certainty;
  };
  const auto judge = [&](const Occurrence& occurrence, std::vector<Call>& calls) {
    const auto& [resolver, targets, first, place] = occurrence;
    if (!is_call(first)) return;
    const auto add = [&](size_t callee, Certainty certainty) {
      if (certainty == Certainty::no) return;
      calls.push_back({callee, caller_at(first, resolver.workspace().revision()), use_of(first), certainty});
    };
    if (callees.empty()) add(0, Certainty::yes);
    // Resolving it once is cheaper than ruling out several targets, one by one.
    if (targets.size() > 2) resolver.resolve(first);
    for (const Target& target : targets) add(target.number, resolver.means(first, target.entity));
  };
  const auto take = [&](store::DocumentId document, Call& call) {
    Collector& collector = collectors[call.callee];
    if (!collector.is_cut())
      collector.add_call(document, std::move(call.caller), std::move(call.site), call.certainty);
    return !std::all_of(collectors.begin(), collectors.end(), std::mem_fn(&Collector::is_cut));
  };
  const ReferenceLimits limits{.files = std::max(ReferenceLimits().files, most) * collectors.size(),
                               .uses = std::max(ReferenceLimits().uses, most) * collectors.size()};
  OccurrenceSearch search(crew, name, callees, limits, Sought::calls);
  const std::span<const store::DocumentId> left_out = search.run<Call>(judge, take);
  for (size_t at = 0; at < collectors.size(); ++at) {
    const auto may_call = [&](store::DocumentId document) {
      return callees.empty() || crew.lead().may_use(document, callees[at]);
    };
    if (std::any_of(left_out.begin(), left_out.end(), may_call)) collectors[at].cut();
  }
}

void add_callees(Resolver& resolver, const Entity& caller, Collector& collector) {
  for (Cursor at = caller.cursor(); at && at.line() <= caller->end_line; at = at.next()) {
    if (!at.is_name() || !is_call(at)) continue;
    resolver.workspace().session().cancellation().check();
    const Answer& answer = resolver.resolve(at);
    if (answer.plausible == 0) continue;
    const Entity callee = resolver.definition_of(answer.first());
    const bool is_data = lang::is_local(callee->kind) || usage_at(at).access == Access::initializer;
    if (is_data && !is_type(callee->kind)) continue;
    const bool is_exact = answer.is_exact && resolver.means(at, callee) == Certainty::exact;
    const Certainty inferred = answer.is_sure() ? Certainty::yes : Certainty::perhaps;
    collector.add_call(callee.file->id(), to_symbol(callee, resolver.workspace().revision()), use_of(at),
                       is_exact ? Certainty::exact : inferred);
  }
}

void add_bases(Resolver& resolver, const Entity& type, Collector& collector) {
  for (const Entity& base : resolver.bases(type))
    collector.add(base.file->id(), to_symbol(base, resolver.workspace().revision()));
}

void add_derived(Resolver& resolver, const Entity& base, Collector& collector) {
  const auto names_base = [&](const store::BlockDefinition& definition) {
    return is_type(definition.kind) && definition.signature.find(base->name) != std::string_view::npos;
  };
  Workspace& workspace = resolver.workspace();
  std::vector<Site> sites = workspace.sites(base->name).all(As::code);
  // A class's name may end the block before the one with its bases.
  for (size_t at = 0, count = sites.size(); at < count; ++at) {
    if (sites[at].block > 0) sites.push_back({sites[at].document, sites[at].block - 1});
  }
  sort_and_deduplicate(sites);
  for (const Entity& type : workspace.select(sites, names_base)) {
    const std::vector<Entity>& bases = resolver.bases(type);
    if (std::find(bases.begin(), bases.end(), base) != bases.end() &&
        collector.add(type.file->id(), to_symbol(type, workspace.revision())) == nullptr)
      return;
  }
}

}  // namespace

std::vector<Relatives> find_relatives(Crew& crew, std::span<const Entity> namesakes, Relation relation,
                                      TreeLimits limits) {
  std::vector<Collector> collectors(namesakes.size(), Collector(limits));
  if (relation == Relation::callers)
    add_callers(crew, namesakes.front()->name, namesakes, limits.children, collectors);
  std::vector<Relatives> found;
  for (size_t at = 0; at < namesakes.size(); ++at) {
    if (relation == Relation::callees) add_callees(crew.lead(), namesakes[at], collectors[at]);
    if (relation == Relation::bases) add_bases(crew.lead(), namesakes[at], collectors[at]);
    if (relation == Relation::derived) add_derived(crew.lead(), namesakes[at], collectors[at]);
    found.push_back(relation == Relation::callers ? collectors[at].take_in_order_of_path()
                                                  : collectors[at].take_in_order_found());
  }
  return found;
}

Relatives find_callers_of_name(Crew& crew, std::string_view name, TreeLimits limits) {
  Collector collector(limits);
  add_callers(crew, name, {}, limits.children, {&collector, 1});
  return collector.take_in_order_of_path();
}

}  // namespace descry::navigation
