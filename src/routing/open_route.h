// Routes that need no sign-in. They get no session, so they cannot reach the index.
#pragma once

#include <functional>
#include <string>

#include "config/server.h"
#include "http/message.h"

namespace descry::routing {

struct OpenRoute {
  std::string method;
  std::string path;
  std::function<http::Response(const http::Request&, const config::Server&)> handle;
};

}  // namespace descry::routing
