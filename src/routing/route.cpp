#include "routing/route.h"

namespace descry::routing {

int status_for(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid_input: return 400;
    case ErrorKind::not_found: return 404;
    case ErrorKind::limit_exceeded: return 422;
    case ErrorKind::cancelled: return 499;  // As nginx logs it; no client is left to see it.
    case ErrorKind::unavailable: return 503;
    case ErrorKind::damaged_index: break;
  }
  return 500;
}

}  // namespace descry::routing
