// `descry` is tiny, so that it starts at once. A running server answers its command if it can; otherwise it
// becomes `descry-full`.
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>

#include "launch/client.h"

namespace {

int become_full_program(char** arguments) {
  std::array<char, PATH_MAX> link{};
  if (readlink("/proc/self/exe", link.data(), link.size() - 1) < 0)
    return descry::launch::fail("cannot find descry-full, as /proc is not mounted");
  const std::string_view program = link.data();
  const std::string directory(program.substr(0, program.rfind('/')));
  for (const char* place : {"/descry-full", "/../libexec/descry/descry-full"}) {
    execv((directory + place).c_str(), arguments);
    if (errno != ENOENT)
      return descry::launch::fail(std::string("cannot run descry-full: ") + std::strerror(errno));
  }
  return descry::launch::fail(
      "descry-full is missing; put it beside descry or in ../libexec/descry from there");
}

}  // namespace

int main(int argument_count, char** arguments) {
  using namespace descry::launch;
  exit_on_closed_pipe();
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const std::optional<int> status =
      ask_server(Invocation::of_this_process({arguments, static_cast<size_t>(argument_count)}));
  return status ? *status : become_full_program(arguments);
}
