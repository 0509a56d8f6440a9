// Reads a call's parameters. Each function throws `invalid_input` for a value that it cannot use.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "routing/route.h"
#include "syntax/parser.h"

namespace descry::api {

// From 0 to 2^31 - 1.
size_t count_parameter(const http::Request& request, std::string_view name, size_t otherwise);
bool flag_parameter(const http::Request& request, std::string_view name);
// Without slashes at either end.
std::string path_parameter(const http::Request& request);

syntax::Input query_input(const http::Request& request);
// `name` is that of the parameter for projects, which may be repeated or joined by commas.
service::Selection selection(const routing::Call& call, std::string_view name);

// False if the whole source root is one project, which API v1 calls having none.
bool has_projects(const service::Session& session);

}  // namespace descry::api
