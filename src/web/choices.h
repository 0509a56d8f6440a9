// The projects and the order that a reader last chose, kept in OpenGrok's cookies until the browser closes.
// They only ever fill in a form or complete an address, so a page of results depends on its URL alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "web/visit.h"

namespace descry::web {

// Those that the reader may read.
std::vector<std::string> recalled_projects(const Visit& visit);
// A value for `sort`; empty for the default.
std::string recalled_order(const Visit& visit);

// The address of this search with what it leaves unsaid filled in; nothing if that changes nothing.
std::optional<std::string> search_with_recalled_choices(const Visit& visit);
void remember_choices(const Visit& visit, http::Response& response);

}  // namespace descry::web
