// The user of this process.
#pragma once

#include <optional>

#include "terminal/caller.h"

namespace descry::cli {

// A command never answers from an old index without saying so. This updates it, unless a server keeps it
// fresh; if that fails, it gives the index's age on standard error.
void make_fresh(const terminal::Workspace& workspace, terminal::Update update);

class LocalCaller : public terminal::Caller {
 public:
  using Caller::Caller;

  void print(std::string_view bytes) override;
  void tell(std::string_view message) override;
  service::Session open_session(const terminal::Location& location, terminal::Update update) override;

 private:
  std::optional<service::Service> service_;
  Cancellation cancellation_;
};

}  // namespace descry::cli
