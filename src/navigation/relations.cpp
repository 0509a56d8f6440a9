// Trees of callers, callees, bases and derived classes.
#include <algorithm>
#include <set>

#include "navigation/occurrences.h"
#include "navigation/resolver.h"

namespace descry::navigation {
namespace {

using lang::Kind;

class TreeBuilder {
 public:
  TreeBuilder(Resolver& resolver, Relation relation, TreeLimits limits)
      : resolver_(resolver), relation_(relation), limits_(limits) {}

  // Breadth first, so that limits cut the deepest nodes and a symbol is expanded where it is nearest the
  // root.
  void grow(TreeNode& root, const Entity& entity) {
    std::vector<std::pair<TreeNode*, Entity>> level{{&root, entity}};
    std::set<const store::BlockDefinition*> expanded;
    for (size_t depth = 0; depth < limits_.depth && !level.empty(); ++depth) {
      std::vector<std::pair<TreeNode*, Entity>> next;
      for (const auto& [node, parent] : level) {
        if (!parent || !expanded.insert(parent.definition).second) continue;
        node->has_more = limits_.nodes == 0;
        if (node->has_more) continue;
        const std::vector<Entity> entities = expand(*node, parent);
        for (size_t at = 0; at < entities.size(); ++at) next.emplace_back(&node->children[at], entities[at]);
      }
      level = std::move(next);
    }
  }

 private:
  struct Child {
    Entity entity;  // None for a file.
    TreeNode node;
  };

  // Returns the entity of each child.
  std::vector<Entity> expand(TreeNode& node, const Entity& parent) {
    children_.clear();
    positions_.clear();
    is_cut_ = false;
    switch (relation_) {
      case Relation::callers: add_callers(parent); break;
      case Relation::callees: add_callees(parent); break;
      case Relation::derived: add_derived(parent); break;
      case Relation::bases:
        for (const Entity& base : resolver_.bases(parent)) add(base, *base.file);
    }
    if (relation_ == Relation::callers) {
      std::sort(children_.begin(), children_.end(), [](const Child& left, const Child& right) {
        return left.node.symbol.position < right.node.symbol.position;
      });
    }
    std::vector<Entity> entities;
    for (Child& child : children_) {
      entities.push_back(child.entity);
      node.children.push_back(std::move(child.node));
    }
    limits_.nodes -= children_.size();
    node.is_expanded = true;
    node.has_more = is_cut_;
    return entities;
  }

  // Null if there is no room.
  TreeNode* add(const Entity& entity, const SourceFile& file) {
    const std::pair key(&file, entity.definition);
    if (const auto known = positions_.find(key); known != positions_.end())
      return &children_[known->second].node;
    if (children_.size() >= std::min(limits_.children, limits_.nodes)) {
      is_cut_ = true;
      return nullptr;
    }
    positions_.emplace(key, children_.size());
    const std::string revision(resolver_.workspace().revision());
    Symbol symbol = entity ? to_symbol(entity, revision)
                           : Symbol{{std::string(file.path()), revision, 1, 1},
                                    std::string(file_name_of(file.path())),
                                    Kind::module};
    return &children_.emplace_back(Child{entity, {.symbol = std::move(symbol)}}).node;
  }

  static void add_site(TreeNode* node, const Cursor& call, Certainty certainty) {
    if (node == nullptr) return;
    node->is_guess = certainty == Certainty::perhaps && (node->sites.empty() || node->is_guess);
    node->sites.push_back(call.file().use_at(call.block(), {call.token().begin, call.token().end}));
    node->sites.back().is_exact = certainty == Certainty::exact;
  }

  static bool is_call(const Cursor& name) { return call_after(name) && !name.file().defined_at(name); }

  void add_callers(const Entity& callee) {
    const ReferenceLimits limits{.files = std::max(ReferenceLimits().files, limits_.children),
                                 .uses = std::max(ReferenceLimits().uses, limits_.children)};
    const size_t left_out =
        for_each_occurrence(resolver_, callee->name, {&callee, 1}, limits, [&](const Cursor& name, Range) {
          if (is_cut_) return true;
          const Certainty certainty = is_call(name) ? resolver_.means(name, callee) : Certainty::no;
          if (certainty == Certainty::no) return false;
          add_site(add(name.file().function_at(name.line()), name.file()), name, certainty);
          return true;
        });
    is_cut_ |= left_out > 0;
  }

  void add_callees(const Entity& caller) {
    for (Cursor at = caller.cursor(); at && at.line() <= caller->end_line; at = at.next()) {
      if (!at.is_name() || !is_call(at)) continue;
      resolver_.workspace().session().cancellation().check();
      const Answer& answer = resolver_.resolve(at);
      if (answer.plausible == 0) continue;
      const Entity callee = resolver_.definition_of(answer.first());
      const bool is_data = lang::is_local(callee->kind) || usage_at(at).access == Access::initializer;
      if (is_data && !is_type(callee->kind)) continue;
      const bool is_exact = answer.is_exact && resolver_.means(at, callee) == Certainty::exact;
      const Certainty inferred = answer.is_sure() ? Certainty::yes : Certainty::perhaps;
      add_site(add(callee, *callee.file), at, is_exact ? Certainty::exact : inferred);
    }
  }

  void add_derived(const Entity& base) {
    const auto names_base = [&](const store::BlockDefinition& definition) {
      return is_type(definition.kind) && definition.signature.find(base->name) != std::string_view::npos;
    };
    std::vector<Site> sites = resolver_.workspace().sites_using(base->name);
    // A class's name may end the block before the one with its bases.
    for (size_t at = 0, count = sites.size(); at < count; ++at) {
      const Site before{sites[at].document, sites[at].block - 1};
      if (sites[at].block > 0 && (at == 0 || sites[at - 1] != before)) sites.push_back(before);
    }
    std::sort(sites.begin(), sites.end());
    for (const Entity& type : resolver_.workspace().select(sites, names_base)) {
      const std::vector<Entity>& bases = resolver_.bases(type);
      if (std::find(bases.begin(), bases.end(), base) != bases.end() && add(type, *type.file) == nullptr)
        return;
    }
  }

  Resolver& resolver_;
  Relation relation_;
  TreeLimits limits_;  // `nodes` counts down.
  std::vector<Child> children_;
  std::map<std::pair<const SourceFile*, const store::BlockDefinition*>, size_t> positions_;
  bool is_cut_ = false;
};

}  // namespace

bool TreeNode::is_exact() const {
  return std::any_of(sites.begin(), sites.end(), [](const Use& site) { return site.is_exact; });
}

TreeNode find_related(const service::Session& session, const Symbol& symbol, Relation relation,
                      TreeLimits limits) {
  return std::move(find_related(session, {&symbol, 1}, relation, limits).front());
}

std::vector<TreeNode> find_related(const service::Session& session, std::span<const Symbol> symbols,
                                   Relation relation, TreeLimits limits) {
  std::map<std::pair<const store::Project*, std::string_view>, Resolver> resolvers;
  std::vector<TreeNode> roots;
  for (const Symbol& symbol : symbols) {
    const Position& position = symbol.position;
    const std::pair<const store::Project*, std::string_view> key(session.project_of(position.path),
                                                                 position.revision);
    if (!resolvers.contains(key))
      resolvers.try_emplace(key, Workspace::round(session, position.path, position.revision));
    Resolver& resolver = resolvers.at(key);
    TreeNode& root = roots.emplace_back(TreeNode{.symbol = symbol});
    if (const Entity entity = resolver.entity_of(symbol))
      TreeBuilder(resolver, relation, limits).grow(root, resolver.definition_of(entity));
  }
  return roots;
}

}  // namespace descry::navigation
