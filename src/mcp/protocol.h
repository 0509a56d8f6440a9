// The Model Context Protocol: JSON-RPC messages in, answers out. No state is kept between messages.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "history/history.h"
#include "routing/route.h"

namespace descry::mcp {

constexpr size_t max_message_size = size_t{1} << 20;

struct Backend {
  // Called for each use of a tool, and for nothing else; it may throw.
  std::function<const service::Session&()> session;
  const history::History& history;
  std::string site;  // The URL of the pages, for links; empty if there are none.
};

// One line of JSON, or nothing for a notification.
std::string answer(std::string_view message, const Backend& backend);

// POST /mcp, the streamable HTTP transport. `history` must outlive it.
std::vector<routing::Route> routes(const history::History& history);

}  // namespace descry::mcp
