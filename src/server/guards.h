// What keeps a browser from being turned against the server, and the server from being exposed by accident.
#pragma once

#include <string_view>

#include "config/config.h"
#include "http/message.h"

namespace descry::server {

enum class Reach { loopback, network };

// Whether a request from nobody is turned away.
bool requires_sign_in(const config::Config& config);
// Throws if these settings would let the whole network read the code without saying so.
void check_exposure(const config::Config& config, Reach reach);

// Sets the request's `base` and `origin` to what its links must start with, and takes the base off its path.
void locate(http::Request& request, const config::Server& settings);

// Throws unless the Host header is one of ours. A page can point a name of its own at our address.
void check_host(const http::Request& request, const config::Server& settings, Reach reach);
// Throws if a page of another site made the request, unless by a plain link or from an allowed origin.
void check_site(const http::Request& request, const config::Server& settings);
bool is_from_allowed_origin(const http::Request& request, const config::Server& settings);
// Lets the page that made the request read the response.
void share_with_origin(const http::Request& request, http::Response& response);

// For every response that has none of the same name.
http::Pairs default_headers();

}  // namespace descry::server
