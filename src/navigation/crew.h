// Resolvers on one view, each with its own memory, so that a large question can use all cores.
#pragma once

#include <memory>
#include <vector>

#include "navigation/resolver.h"

namespace descry::navigation {

class Crew {
 public:
  explicit Crew(Workspace workspace) { members_.push_back(std::make_unique<Resolver>(std::move(workspace))); }

  Resolver& lead() { return *members_.front(); }
  // Member 0 is the lead. Not thread-safe.
  Resolver& member(size_t number) {
    while (members_.size() <= number)
      members_.push_back(std::make_unique<Resolver>(lead().workspace().twin()));
    return *members_[number];
  }

 private:
  std::vector<std::unique_ptr<Resolver>> members_;
};

}  // namespace descry::navigation
