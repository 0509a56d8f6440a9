// gzip for responses that cross a network.
#pragma once

#include "http/message.h"

namespace descry::http {

bool wants_compression(const Request& request);
// Leaves alone what is small or not text.
void compress(Response& response);

}  // namespace descry::http
