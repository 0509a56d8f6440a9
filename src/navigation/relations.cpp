// Trees of callers, callees, bases and derived classes.
#include <algorithm>
#include <set>

#include "navigation/relatives.h"

namespace descry::navigation {
namespace {

// Breadth first, so that limits cut the deepest nodes and a symbol is expanded where it is nearest the root.
// `first` are the root's relatives.
void grow(Crew& crew, TreeNode& root, const Entity& entity, Relatives first, Relation relation,
          TreeLimits limits) {
  std::vector<TreeNode*> next;
  const auto expand = [&](TreeNode& node, Relatives relatives) {
    node.children = std::move(relatives.nodes);
    node.has_more = relatives.is_cut;
    node.is_expanded = true;
    limits.nodes -= node.children.size();
    for (TreeNode& child : node.children) next.push_back(&child);
  };
  expand(root, std::move(first));
  std::set<const store::BlockDefinition*> expanded{entity.definition};
  for (size_t depth = 1; depth < limits.depth && !next.empty(); ++depth) {
    for (TreeNode* node : std::exchange(next, {})) {
      const bool is_file = node->symbol.kind == lang::Kind::module && relation == Relation::callers;
      const Entity parent = is_file ? Entity() : crew.lead().entity_of(node->symbol);
      if (!parent || !expanded.insert(parent.definition).second) continue;
      node->has_more = limits.nodes == 0;
      if (!node->has_more)
        expand(*node, std::move(find_relatives(crew, {&parent, 1}, relation, limits).front()));
    }
  }
}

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
  // Namesakes in one project and revision are looked for together.
  std::map<std::tuple<const store::Project*, std::string_view, std::string_view>, std::vector<size_t>> groups;
  std::vector<TreeNode> roots;
  for (const Symbol& symbol : symbols) {
    groups[{session.project_of(symbol.position.path), symbol.position.revision, symbol.name}].push_back(
        roots.size());
    roots.push_back({.symbol = symbol});
  }
  for (const auto& [key, members] : groups) {
    const Position& position = symbols[members.front()].position;
    Crew crew(Workspace::round(session, position.path, position.revision));
    std::vector<TreeNode*> found;
    std::vector<Entity> entities;
    for (const size_t member : members) {
      const Entity entity = crew.lead().entity_of(symbols[member]);
      if (!entity || limits.depth == 0) continue;
      found.push_back(&roots[member]);
      entities.push_back(crew.lead().definition_of(entity));
    }
    if (found.empty()) continue;
    std::vector<Relatives> relatives = find_relatives(crew, entities, relation, limits);
    for (size_t at = 0; at < found.size(); ++at)
      grow(crew, *found[at], entities[at], std::move(relatives[at]), relation, limits);
  }
  return roots;
}

}  // namespace descry::navigation
