#include "config/access.h"

#include <algorithm>

namespace descry::config {

Access read_access(Table& top) {
  Access access;
  const auto is_group = [&](const std::string& name) {
    return std::any_of(access.project_groups.begin(), access.project_groups.end(),
                       [&](const ProjectGroup& group) { return group.name == name; });
  };
  top.tables("group", [&](Table& table) {
    ProjectGroup group{.name = table.require("name")};
    if (is_group(group.name)) table.refuse("name", "is already a group's name");
    table.read_regex("pattern", group.pattern);
    if (table.read("parent", group.parent) && !is_group(group.parent)) {
      table.refuse("parent", "must name a group that comes earlier in the file");
    }
    access.project_groups.push_back(std::move(group));
  });
  top.tables("access", [&](Table& table) {
    AccessRule& rule = access.rules.emplace_back();
    table.read("projects", rule.projects);
    table.read("project_groups", rule.project_groups);
    table.read("users", rule.users);
    table.read("groups", rule.groups);
    for (const std::string& name : rule.project_groups) {
      if (!is_group(name))
        table.refuse("project_groups", "names \"" + name + "\", which no [[group]] defines");
    }
  });
  return access;
}

}  // namespace descry::config
