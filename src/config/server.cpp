#include "config/server.h"

namespace descry::config {

Server read_server(Table& top) {
  Server server;
  top.table("server", [&](Table& table) { table.read("listen", server.listen); });
  return server;
}

}  // namespace descry::config
