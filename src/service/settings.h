// A configuration, with what is derived from it once rather than for each request.
#pragma once

#include <string_view>
#include <vector>

#include "config/config.h"
#include "lang/language.h"
#include "query/regex.h"
#include "service/identity.h"

namespace descry::service {

struct Settings {
  explicit Settings(config::Config configuration);

  // Whether the group, or one of its subgroups, takes in the project.
  bool is_in_group(std::string_view project, std::string_view group) const;
  bool may_read(const Identity& identity, std::string_view project) const;

  config::Config config;
  lang::Languages languages;
  std::vector<query::Regex> group_patterns;
};

}  // namespace descry::service
