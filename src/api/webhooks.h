// Push notifications from GitHub and GitLab. The shared secret stands in for signing in.
#pragma once

#include <vector>

#include "api/upkeep.h"
#include "routing/open_route.h"

namespace descry::api {

// `upkeep` must outlive the routes.
std::vector<routing::OpenRoute> webhook_routes(const Upkeep& upkeep);

}  // namespace descry::api
