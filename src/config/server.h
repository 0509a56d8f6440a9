// [server] and [auth]: where descry listens, its limits, and how users sign in.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/table.h"

namespace descry::config {

struct Server {
  std::string listen = "127.0.0.1:8080";
};

Server read_server(Table& top);

}  // namespace descry::config
