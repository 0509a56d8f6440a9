// GET search, suggest and suggest/config.
#pragma once

#include "routing/route.h"

namespace descry::api {

http::Response search(const routing::Call& call);
http::Response suggest(const routing::Call& call);
http::Response suggester_settings(const routing::Call& call);

}  // namespace descry::api
