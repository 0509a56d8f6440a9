#include "auth/cookies.h"

#include <fmt/core.h>

#include "base/hash.h"

namespace descry::auth {
namespace {

bool is_secure(const http::Request& request) { return request.origin.starts_with("https:"); }

// Browsers share cookies between a host's ports, so the name tells two servers apart.
std::string cookie_name(const http::Request& request, std::string_view purpose) {
  return fmt::format("{}descry_{}_{:04x}", is_secure(request) ? "__Host-" : "", purpose,
                     hash64(request.origin) & 0xFFFF);
}

}  // namespace

std::string read_cookie(const http::Request& request, std::string_view purpose) {
  return request.cookie(cookie_name(request, purpose));
}

void set_cookie(http::Response& response, const http::Request& request, std::string_view purpose,
                std::string_view value, std::chrono::seconds lifetime) {
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_name(request, purpose),
                  http::encode_component(value), lifetime.count(), is_secure(request) ? "; Secure" : ""));
}

}  // namespace descry::auth
