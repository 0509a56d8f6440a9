#include "terminal/remote_caller.h"

#include <array>

#include "terminal/output.h"

namespace descry::terminal {
namespace {

bool means_index_in(const Location& location, const store::DataDirectory& served) {
  try {
    if (!location.config.empty()) return false;
    const store::DataDirectory meant = find_data(location, {});
    return meant.path().native() == served.path().native() || fs::equivalent(meant.path(), served.path());
  } catch (const std::exception&) {
    // The caller's own environment may find an index, or will give the error.
    return false;
  }
}

}  // namespace

bool RemoteCaller::send_as(launch::Packet kind, std::string_view bytes) const {
  while (!bytes.empty()) {
    const std::string_view payload = bytes.substr(0, launch::max_payload_size);
    std::array<iovec, 2> parts{{{&kind, 1}, {const_cast<char*>(payload.data()), payload.size()}}};
    const msghdr packet{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
    if (sendmsg(socket_, &packet, MSG_NOSIGNAL) >= 0) {
      bytes.remove_prefix(payload.size());
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void RemoteCaller::print(std::string_view bytes) {
  if (!send_as(launch::Packet::output, bytes)) throw Error(ErrorKind::cancelled, "the caller has left");
}

void RemoteCaller::tell(std::string_view message) { send_as(launch::Packet::errors, error_line(message)); }

service::Session RemoteCaller::open_session(const Location& location, Update update) {
  if (means_index_in(location, index_.service.data()) &&
      (update == Update::nothing || index_.catch_up(cancellation_))) {
    return index_.service.open(service::Identity::owner(), cancellation_);
  }
  shutdown(socket_, SHUT_RDWR);
  throw Error(ErrorKind::cancelled, "the caller runs this itself");
}

void RemoteCaller::finish(int status) const {
  send_as(launch::Packet::status, std::string(1, static_cast<char>(status)));
}

}  // namespace descry::terminal
