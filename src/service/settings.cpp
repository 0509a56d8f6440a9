#include "service/settings.h"

#include <algorithm>

namespace descry::service {
namespace {

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool applies_to(const config::AccessRule& rule, const Identity& identity) {
  const auto is_listed = [&](const std::string& group) { return lists(rule.groups, group); };
  return identity.signed_in() && (lists(rule.users, "*") || lists(rule.users, identity.name) ||
                                  std::any_of(identity.groups.begin(), identity.groups.end(), is_listed));
}

}  // namespace

Settings::Settings(config::Config configuration)
    : config(std::move(configuration)), languages(config.languages) {
  for (const config::ProjectGroup& group : config.access.project_groups)
    group_patterns.emplace_back(group.pattern, false);
}

bool Settings::is_in_group(std::string_view project, std::string_view group) const {
  const std::vector<config::ProjectGroup>& groups = config.access.project_groups;
  for (size_t at = 0; at < groups.size(); ++at) {
    if (groups[at].name == group && !groups[at].pattern.empty() && group_patterns[at].matches_all_of(project))
      return true;
    if (!group.empty() && groups[at].parent == group && is_in_group(project, groups[at].name)) return true;
  }
  return false;
}

bool Settings::may_read(const Identity& identity, std::string_view project) const {
  const std::vector<config::AccessRule>& rules = config.access.rules;
  const auto holds_project = [&](const std::string& group) { return is_in_group(project, group); };
  const auto grants = [&](const config::AccessRule& rule) {
    return applies_to(rule, identity) &&
           (lists(rule.projects, "*") || lists(rule.projects, project) ||
            std::any_of(rule.project_groups.begin(), rule.project_groups.end(), holds_project));
  };
  return identity.is_owner || rules.empty() || std::any_of(rules.begin(), rules.end(), grants);
}

}  // namespace descry::service
