// Keeps a bare copy of a remote Git repository.
#pragma once

#include <chrono>
#include <string>

#include "vcs/client.h"
#include "vcs/location.h"

namespace descry::vcs {

struct Remote {
  std::string url;    // https, http, ssh (also user@host:path), git, file or a local path.
  std::string token;  // Optional. Sent to the URL's host alone, and only over HTTPS or loopback.
  std::string user = "x-access-token";  // Goes with the token.
  TimeLimit time_limit = std::chrono::minutes(30);
  const Cancellation* cancellation = nullptr;
};

// Makes the bare repository `directory`, creating it if need be, hold the remote's branches and tags and
// default branch, and no others. Neither the URL nor the token is stored, and the token appears in no
// argument or error. A bad URL throws `invalid_input`; after a failed fetch the old copy is intact.
Location mirror(const Remote& remote, const fs::path& directory);

}  // namespace descry::vcs
