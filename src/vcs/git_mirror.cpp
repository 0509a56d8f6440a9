#include "vcs/git_mirror.h"

#include <fmt/core.h>

#include "base/error.h"
#include "vcs/git_client.h"

namespace descry::vcs {
namespace {

constexpr std::string_view protocols = "https:http:ssh:git:file";

// Git asks this helper for the token, which it finds in its environment.
constexpr std::string_view credential_helper =
    R"(!answer() { [ "$1" != get ] || printf 'username=%s\npassword=%s\n' "$DESCRY_GIT_USER" "$DESCRY_GIT_TOKEN"; }; answer)";

struct Origin {
  std::string_view scheme;
  std::string_view authority;
};

Origin origin_of(std::string_view url) {
  const size_t end = url.find("://");
  if (end == std::string_view::npos) return {};
  const std::string_view rest = url.substr(end + 3);
  return {url.substr(0, end), rest.substr(0, rest.find('/'))};
}

bool is_loopback(std::string_view authority) {
  const std::string_view host = authority.substr(0, authority.rfind(':'));
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

// The messages leave the URL out, as it may hold a secret.
void check(const Remote& remote) {
  const auto refuse = [](const char* message) { throw Error(ErrorKind::invalid_input, message); };
  const Origin origin = origin_of(remote.url);
  const bool web = origin.scheme == "https" || origin.scheme == "http";
  const bool other = origin.scheme == "ssh" || origin.scheme == "git" || origin.scheme == "file";
  const bool names_helper = remote.url.find("::") < remote.url.find_first_of("/[");
  if (remote.url.empty() || remote.url.starts_with('-') || names_helper ||
      !(web || other || origin.scheme.empty())) {
    refuse("a remote's URL must use https, http, ssh, git or file, or be a path");
  }
  if (web && origin.authority.find('@') != std::string_view::npos) {
    refuse("a remote's URL must not hold a user or password; give a token instead");
  }
  if (remote.token.empty()) return;
  if (origin.scheme != "https" && !(web && is_loopback(origin.authority))) {
    refuse("a token is sent only over HTTPS; change the remote's URL");
  }
  if ((remote.token + remote.user).find_first_of("\r\n") != std::string::npos) {
    refuse("a remote's token and user must each be one line");
  }
}

Client fetching_client(const Remote& remote, const Location& location) {
  Command command = git_command(location, {});
  command.cancellation = remote.cancellation;
  command.environment.push_back(fmt::format("GIT_ALLOW_PROTOCOL={}", protocols));
  // Whatever outlives Git is killed, so its housekeeping must not detach.
  command.arguments.insert(command.arguments.end(), {"-c", "gc.autoDetach=false"});
  if (!remote.token.empty()) {
    const Origin origin = origin_of(remote.url);
    // The empty helper switches off the user's own, which would save the token.
    command.arguments.insert(
        command.arguments.end(),
        {"-c", "credential.helper=", "-c",
         fmt::format("credential.{}://{}.helper={}", origin.scheme, origin.authority, credential_helper)});
    command.environment.push_back("DESCRY_GIT_USER=" + remote.user);
    command.environment.push_back("DESCRY_GIT_TOKEN=" + remote.token);
  }
  return {std::move(command), remote.time_limit};
}

void fetch(const Client& git, const std::string& url) {
  git.run({"fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head",
           "--", url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"});
  // "ref: refs/heads/main\tHEAD"
  const std::string head = git.run({"ls-remote", "--symref", "--", url, "HEAD"});
  if (head.starts_with("ref: refs/heads/")) {
    const size_t begin = head.find(' ') + 1;
    git.run({"symbolic-ref", "HEAD", head.substr(begin, head.find('\t') - begin)});
  }
}

}  // namespace

Location mirror(const Remote& remote, const fs::path& directory) {
  check(remote);
  Location location{System::git, fs::absolute(directory), true};
  if (repository_at(location.root) != location) create_bare_repository(location.root);
  try {
    fetch(fetching_client(remote, location), remote.url);
  } catch (const Error& error) {
    // A server can repeat what it was sent.
    if (remote.token.empty() || std::string_view(error.what()).find(remote.token) == std::string_view::npos)
      throw;
    throw Error(error.kind(), "git failed: the remote refused the token");
  }
  return location;
}

}  // namespace descry::vcs
