#include "base/error.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

namespace descry {

void throw_system_error(std::string_view action, std::string_view subject) {
  const int code = errno;
  throw Error(code == ENOENT ? ErrorKind::not_found : ErrorKind::unavailable,
              fmt::format("cannot {} {}: {}", action, subject, std::generic_category().message(code)));
}

}  // namespace descry
