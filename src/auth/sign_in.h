// /login, /logout and the OpenID callback.
#pragma once

#include <string>
#include <vector>

#include "auth/authenticator.h"
#include "html/site.h"
#include "routing/open_route.h"

namespace descry::auth {

// `authenticator` must outlive the routes. The server refuses forms from other sites before they get here.
std::vector<routing::OpenRoute> sign_in_routes(Authenticator& authenticator, const html::Site& site);

// The sign-in page that leads back to what `request` asked for.
std::string sign_in_url(const http::Request& request);

}  // namespace descry::auth
