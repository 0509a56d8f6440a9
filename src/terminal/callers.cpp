#include <fmt/core.h>

#include "terminal/navigation_commands.h"
#include "terminal/navigation_run.h"

namespace descry::terminal {
namespace {

using navigation::TreeNode;

constexpr size_t default_limit = 10000;
constexpr uint32_t max_depth = 100;

// Returns whether a limit cut the tree.
bool print_children(NavigationRun& run, const TreeNode& parent, bool are_callees, uint32_t depth) {
  bool is_cut = parent.has_more;
  for (const TreeNode& child : parent.children) {
    const std::string name = navigation::qualified_name(child.symbol);
    for (const navigation::Use& site : child.sites) {
      const std::string& path = (are_callees ? parent : child).symbol.position.path;
      run.print({path, site.line, site.column, site.text, "call", nullptr, name, depth, child.is_guess,
                 site.is_exact});
    }
    is_cut |= print_children(run, child, are_callees, depth + 1);
  }
  return is_cut;
}

navigation::Forest find_trees(const NavigationRun& run, std::string_view typed, navigation::Relation relation,
                              navigation::TreeLimits limits) {
  const std::optional<navigation::Position> position = run.position_of(typed);
  if (!position) return navigation::find_related(run.session(), typed, run.selection(), relation, limits);
  navigation::Forest forest;
  for (const navigation::Symbol& meant : navigation::resolve(run.session(), *position, 1).candidates)
    forest.trees.push_back(navigation::find_related(run.session(), meant, relation, limits));
  return forest;
}

int run_callers(CommandLine& line) {
  NavigationOptions options;
  std::optional<uint32_t> depth;
  std::optional<uint32_t> limit;
  bool wants_callees = false;
  options.describe(line);
  line.option("--depth", "N", "Follow calls N levels (default 1)", depth);
  line.option("--limit", "N", "List at most N functions for each symbol (default 10000)", limit);
  line.flag("--callees", "List what it calls instead", wants_callees);
  const std::string typed = line.parse(1, 1).front();
  if (depth && (*depth == 0 || *depth > max_depth))
    line.refuse(fmt::format("--depth must be from 1 to {}", max_depth));
  NavigationRun run(line, options);

  const size_t most = limit.value_or(default_limit);
  const navigation::Forest forest =
      find_trees(run, typed, wants_callees ? navigation::Relation::callees : navigation::Relation::callers,
                 {depth.value_or(1), most, most});
  bool is_cut = false;
  for (const TreeNode& tree : forest.trees) {
    if (!tree.children.empty() && run.is_for_people())
      run.heading(forest.is_by_name ? "anything named " + typed : describe(tree.symbol));
    is_cut |= print_children(run, tree, wants_callees, 1);
  }
  if (is_cut)
    line.caller().tell(fmt::format("stopped at a limit of {}; raise --limit to see the rest", most));
  if (forest.is_by_name || forest.has_more) {
    line.caller().tell(
        fmt::format("more than {} symbols have that name, and {}; write CLASS::NAME or FILE:LINE:COLUMN",
                    navigation::max_trees,
                    forest.has_more ? "the rest were not followed" : "these calls may mean any of them"));
  }
  return run.finish(
      fmt::format("found no {} {}", forest.trees.empty() ? "definition of" : "calls for", typed));
}

}  // namespace

Command callers_command() {
  return {"callers", "NAME | FILE:LINE:COLUMN", "Show who calls a function, as a tree", run_callers};
}

}  // namespace descry::terminal
