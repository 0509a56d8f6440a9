// One level of a tree: a symbol's callers, callees, bases or derived classes.
#pragma once

#include <span>
#include <vector>

#include "navigation/crew.h"

namespace descry::navigation {

struct Relatives {
  std::vector<TreeNode> nodes;
  bool is_cut = false;
};

// For each of the entities, which have one name and come from the crew's lead.
std::vector<Relatives> find_relatives(Crew& crew, std::span<const Entity> namesakes, Relation relation,
                                      TreeLimits limits);
// Whatever each call means.
Relatives find_callers_of_name(Crew& crew, std::string_view name, TreeLimits limits);

}  // namespace descry::navigation
