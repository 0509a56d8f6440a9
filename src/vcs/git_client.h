// How Git is started.
#pragma once

#include "vcs/client.h"
#include "vcs/location.h"

namespace descry::vcs {

// Git with no repository chosen: it never prompts, pages, runs a hook or reaches the network.
Command plain_git_command();

// Git on one repository, which it only reads, whoever owns it. `directory` is where it starts.
Command git_command(const Location& location, const fs::path& directory);

inline Client git_client(const Location& location, TimeLimit time_limit = default_time_limit) {
  return {git_command(location, location.root), time_limit};
}

void create_bare_repository(const fs::path& directory);

// Whether `text` is a whole SHA-1 or SHA-256 object id.
bool is_object_id(std::string_view text);

}  // namespace descry::vcs
