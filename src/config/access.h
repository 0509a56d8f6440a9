// [[group]] and [[access]]: groups of projects, and who may read what.
#pragma once

#include <string>
#include <vector>

#include "config/table.h"

namespace descry::config {

struct ProjectGroup {
  std::string name;
  std::string pattern;  // A regex on the whole project name. A group also holds its subgroups' projects.
  std::string parent;
};

struct AccessRule {
  std::vector<std::string> projects;  // "*" is every project.
  std::vector<std::string> project_groups;
  std::vector<std::string> users;  // "*" is anyone signed in.
  std::vector<std::string> groups;
};

struct Access {
  std::vector<ProjectGroup> project_groups;  // Parents come first.
  std::vector<AccessRule> rules;             // Once there is one, what none grants is denied.
};

Access read_access(Table& top);

}  // namespace descry::config
