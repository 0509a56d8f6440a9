// [history]: logs, blame and the links in commit messages.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/table.h"

namespace descry::config {

// [[history.link]]: what `pattern` matches in a commit message links to `url`.
struct MessageLink {
  std::string pattern;  // RE2.
  std::string url;      // "{}" stands for the first capture group, or for the whole match if there is none.
};

struct History {
  bool enabled = true;
  std::vector<std::string> exclude;  // Directories below the source root that get no history.
  int64_t time_limit = 120;          // In seconds, for each call of a version control client.
  std::vector<MessageLink> links;
  // "{email}", "{name}" and "{user}" stand for the author's; the user is the address up to its "@".
  std::string author_url;
};

History read_history(Table& top);

}  // namespace descry::config
