#include <fmt/core.h>

#include "terminal/navigation_commands.h"
#include "terminal/navigation_run.h"

namespace descry::terminal {
namespace {

using navigation::TreeNode;

constexpr size_t max_roots = 20;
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

  const std::optional<navigation::Position> position = run.position_of(typed);
  const navigation::Resolution roots =
      position ? navigation::resolve(run.session(), *position, 1)
               : navigation::find_symbols(run.session(), typed, run.selection(), max_roots);
  const size_t most = limit.value_or(default_limit);
  const auto relation = wants_callees ? navigation::Relation::callees : navigation::Relation::callers;
  bool is_cut = false;
  for (const TreeNode& tree :
       navigation::find_related(run.session(), roots.candidates, relation, {depth.value_or(1), most, most})) {
    if (!tree.children.empty()) run.heading(describe(tree.symbol));
    is_cut |= print_children(run, tree, wants_callees, 1);
  }
  if (is_cut)
    line.caller().tell(fmt::format("stopped at a limit of {}; raise --limit to see the rest", most));
  if (roots.has_more && !position) {
    line.caller().tell(fmt::format(
        "only {} symbols of that name were followed; write CLASS::NAME or FILE:LINE:COLUMN", max_roots));
  }
  return run.finish(
      fmt::format("found no {} {}", roots.candidates.empty() ? "definition of" : "calls for", typed));
}

}  // namespace

Command callers_command() {
  return {"callers", "NAME | FILE:LINE:COLUMN", "Show who calls a function, as a tree", run_callers};
}

}  // namespace descry::terminal
