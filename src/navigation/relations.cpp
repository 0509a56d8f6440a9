// Trees of callers, callees, bases and derived classes.
#include <algorithm>
#include <set>

#include "navigation/relatives.h"
#include "navigation/symbols.h"

namespace descry::navigation {
namespace {

// Calls through a base class may mean a member that is only declared, such as a pure virtual function.
void add_undefined_members(Workspace& workspace, std::string_view name, std::vector<Symbol>& defined) {
  const auto has_owner = [](const Symbol& symbol) {
    return !symbol.container.empty() && symbol.kind != lang::Kind::declaration;
  };
  if (std::none_of(defined.begin(), defined.end(), has_owner) || !workspace.sites(name).has(As::call)) return;
  std::vector<Entity> all = workspace.entities(name, workspace.sites(name).all(As::symbol));
  const auto declarations = std::stable_partition(
      all.begin(), all.end(), [](const Entity& entity) { return entity->kind != lang::Kind::declaration; });
  for (auto declared = declarations; declared != all.end(); ++declared) {
    const auto is_it = [&](const Entity& earlier) { return look_like_one_symbol(earlier, *declared); };
    if (!(*declared)->container.empty() && (*declared)->signature.starts_with('(') &&
        std::none_of(all.begin(), declared, is_it))
      defined.push_back(to_symbol(*declared, workspace.revision()));
  }
}

// One question's trees. They share what is read, as far as they lie in one project and revision.
class Grower {
 public:
  Grower(const service::Session& session, Relation relation, TreeLimits limits)
      : session_(session), relation_(relation), limits_(limits) {}

  std::vector<TreeNode> trees_of(std::vector<Symbol> namesakes);
  Forest trees_of(std::string_view name, const service::Selection& selection);

 private:
  Crew& crew_round(const Position& position);
  Crew& crew_for(const service::Selection& selection);
  void grow(TreeNode& root, const Entity& entity, Relatives first);

  const service::Session& session_;
  Relation relation_;
  TreeLimits limits_;
  std::map<std::pair<const store::Project*, std::string>, Crew> by_project_;
  std::optional<Crew> across_projects_;
};

Crew& Grower::crew_round(const Position& position) {
  const auto key = std::pair(session_.project_of(position.path), position.revision);
  if (const auto known = by_project_.find(key); known != by_project_.end()) return known->second;
  return by_project_.emplace(key, Workspace::round(session_, position.path, position.revision)).first->second;
}

Crew& Grower::crew_for(const service::Selection& selection) {
  Workspace workspace(session_, selection);
  const std::vector<const store::Project*> projects = workspace.view().projects();
  if (projects.size() != 1) return across_projects_.emplace(std::move(workspace));
  return by_project_.try_emplace({projects.front(), selection.revision}, std::move(workspace)).first->second;
}

// Breadth first, so that limits cut the deepest nodes and a symbol is expanded where it is nearest the root.
// `first` are the root's relatives.
void Grower::grow(TreeNode& root, const Entity& entity, Relatives first) {
  TreeLimits left = limits_;
  std::vector<TreeNode*> next;
  const auto expand = [&](TreeNode& node, Relatives relatives) {
    node.children = std::move(relatives.nodes);
    node.has_more = relatives.is_cut;
    node.is_expanded = true;
    left.nodes -= node.children.size();
    for (TreeNode& child : node.children) next.push_back(&child);
  };
  expand(root, std::move(first));
  std::set<const store::BlockDefinition*> expanded{entity.definition};
  for (size_t depth = 1; depth < limits_.depth && !next.empty(); ++depth) {
    for (TreeNode* node : std::exchange(next, {})) {
      if (node->symbol.kind == lang::Kind::module && relation_ == Relation::callers) continue;
      Crew& crew = crew_round(node->symbol.position);
      const Entity parent = crew.lead().entity_of(node->symbol);
      if (!parent || !expanded.insert(parent.definition).second) continue;
      node->has_more = left.nodes == 0;
      if (!node->has_more)
        expand(*node, std::move(find_relatives(crew, {&parent, 1}, relation_, left).front()));
    }
  }
}

std::vector<TreeNode> Grower::trees_of(std::vector<Symbol> namesakes) {
  // Those of one project and revision are looked for together.
  struct Group {
    std::vector<TreeNode*> roots;
    std::vector<Entity> entities;
  };
  std::map<Crew*, Group> groups;
  std::vector<TreeNode> roots(namesakes.size());
  for (size_t at = 0; at < roots.size(); ++at) {
    const Symbol& symbol = roots[at].symbol = std::move(namesakes[at]);
    Crew& crew = crew_round(symbol.position);
    const Entity entity = crew.lead().entity_of(symbol);
    if (!entity || limits_.depth == 0) continue;
    groups[&crew].roots.push_back(&roots[at]);
    groups[&crew].entities.push_back(crew.lead().definition_of(entity));
  }
  for (const auto& [crew, group] : groups) {
    std::vector<Relatives> relatives = find_relatives(*crew, group.entities, relation_, limits_);
    for (size_t at = 0; at < relatives.size(); ++at)
      grow(*group.roots[at], group.entities[at], std::move(relatives[at]));
  }
  return roots;
}

Forest Grower::trees_of(std::string_view name, const service::Selection& selection) {
  Crew& crew = crew_for(selection);
  Workspace& workspace = crew.lead().workspace();
  const bool may_merge = relation_ == Relation::callers && limits_.depth > 0;
  // Counting blocks mostly settles it, without reading them.
  if (!may_merge || !workspace.sites(name).has_more_than(max_trees, As::definition)) {
    Resolution symbols = find_symbols(workspace, name, max_trees);
    const bool is_bare = may_merge && symbols.name == name;
    if (is_bare && !symbols.has_more) add_undefined_members(workspace, name, symbols.candidates);
    if (!is_bare || !symbols.has_more)
      return {.trees = trees_of(std::move(symbols.candidates)), .has_more = symbols.has_more};
  }
  Forest forest{.is_by_name = true};
  TreeNode& root = forest.trees.emplace_back();
  root.symbol.name = name;
  grow(root, {}, find_callers_of_name(crew, name, limits_));
  return forest;
}

}  // namespace

bool TreeNode::is_exact() const {
  return std::any_of(sites.begin(), sites.end(), [](const Use& site) { return site.is_exact; });
}

TreeNode find_related(const service::Session& session, const Symbol& symbol, Relation relation,
                      TreeLimits limits) {
  return std::move(Grower(session, relation, limits).trees_of({symbol}).front());
}

Forest find_related(const service::Session& session, std::string_view name,
                    const service::Selection& selection, Relation relation, TreeLimits limits) {
  return Grower(session, relation, limits).trees_of(name, selection);
}

}  // namespace descry::navigation
