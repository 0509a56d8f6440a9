// Cookies that scripts cannot read, and that other sites can neither send with a form nor, under TLS, set.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "http/message.h"

namespace descry::auth {

std::string read_cookie(const http::Request& request, std::string_view purpose);
// A lifetime of 0 removes it.
void set_cookie(http::Response& response, const http::Request& request, std::string_view purpose,
                std::string_view value, std::chrono::seconds lifetime);

}  // namespace descry::auth
