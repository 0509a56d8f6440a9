#include "launch/channel.h"

#include <fcntl.h>
#include <sys/un.h>
#include <unistd.h>

namespace descry::launch {

int at_socket_in(const std::string& data, int socket, int (*act)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  std::string path = data + '/' + socket_name;
  int directory = -1;
  // An address holds only about a hundred bytes.
  if (path.size() >= sizeof address.sun_path) {
    directory = open(data.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) return -1;
    path = "/proc/self/fd/" + std::to_string(directory) + '/' + socket_name;
  }
  path.copy(address.sun_path, path.size());
  const int result = act(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address);
  if (directory >= 0) close(directory);
  return result;
}

uid_t user_at(int socket) {
  ucred peer{.uid = static_cast<uid_t>(-1)};
  socklen_t size = sizeof peer;
  getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer.uid;
}

}  // namespace descry::launch
