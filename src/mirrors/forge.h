// Lists the repositories of a GitHub organisation or a GitLab group.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "config/indexing.h"

namespace descry::mirrors {

struct Repository {
  std::string name;
  std::string url;
};

// The forge has asked not to be called before `until`, in seconds since 1970.
class RateLimited : public Error {
 public:
  explicit RateLimited(int64_t until)
      : Error(ErrorKind::unavailable, "the rate limit was reached; descry will try again when it ends"),
        until_(until) {}
  int64_t until() const { return until_; }

 private:
  int64_t until_;
};

// All of them or, by throwing, none: a partial list would drop projects.
std::vector<Repository> list_repositories(const config::Organization& organization,
                                          const Cancellation& cancellation);

}  // namespace descry::mirrors
