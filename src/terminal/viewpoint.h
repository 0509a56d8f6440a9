// Paths as the user sees them: from the current directory, or with --data, from the source root.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "service/session.h"
#include "terminal/caller.h"

namespace descry::terminal {

class Viewpoint {
 public:
  Viewpoint(const service::Session& session, const Location& location);

  // Whether paths are shown from the source root, wherever the user stands.
  bool is_fixed() const { return is_fixed_; }
  // A typed path as this process can open it.
  fs::path on_disk(const fs::path& typed) const { return directory_ / typed; }
  // Where a typed path lies below the source root; nothing if it lies outside.
  std::optional<std::string> resolve(const fs::path& typed) const;
  // For a path below the source root.
  std::string show(std::string_view path) const;

 private:
  std::optional<std::string> below_root(const fs::path& path) const;

  fs::path directory_;
  fs::path root_;
  std::optional<std::string> here_;
  bool is_fixed_;
};

// Tells of the files in scope that the index could not take in.
void tell_of_skipped(Caller& caller, const service::Session& session, const Viewpoint& viewpoint,
                     const std::function<bool(store::DocumentId)>& is_in_scope);

}  // namespace descry::terminal
