// What the pages and the APIs give the server: a table of routes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.h"
#include "http/message.h"
#include "service/session.h"

namespace descry::routing {

struct Call {
  const http::Request& request;
  const service::Session& session;  // The only way to the index.
  std::vector<std::string> captures;
};

enum class Audience { reader, admin };

struct Route {
  std::string method;
  // Literal segments; "{name}" captures one segment, and a final "{name...}" the rest, which may be empty.
  std::string pattern;
  std::function<http::Response(const Call&)> handle;
  Audience audience = Audience::reader;
};

// Renders a failure in a front end's own form, such as a page or JSON.
using FailureRenderer =
    std::function<http::Response(const http::Request&, int status, std::string_view message)>;

int status_for(ErrorKind kind);

}  // namespace descry::routing
