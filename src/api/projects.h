// What the API says of projects, their groups and their repositories, and of the server's settings.
// Even an administrator learns only of the projects that the access rules grant.
#pragma once

#include <optional>
#include <string_view>

#include "routing/route.h"

namespace descry::api {

const store::Project* find_project(const service::Session& session, std::string_view name);
// The one that the call's first capture names. Throws `not_found`.
const store::Project& captured_project(const routing::Call& call);
std::optional<service::Group> find_group(const service::Session& session, std::string_view name);

http::Response project_names(const routing::Call& call);
http::Response project_files(const routing::Call& call);
http::Response project_property(const routing::Call& call);

http::Response repository_paths(const routing::Call& call);
http::Response repository_types(const routing::Call& call);
http::Response repository_property(const routing::Call& call);

http::Response group_names(const routing::Call& call);
http::Response group_projects(const routing::Call& call);
http::Response group_pattern(const routing::Call& call);
http::Response group_match(const routing::Call& call);

http::Response setting(const routing::Call& call);
http::Response index_time(const routing::Call& call);

}  // namespace descry::api
