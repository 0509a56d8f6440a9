// The whole of `descry serve`, but for its terminal and its signals. It serves for as long as it lives.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "http/server.h"
#include "server/application.h"
#include "server/index_upkeep.h"

namespace descry::server {

// Thread-safe.
class Daemon {
 public:
  // Gives the configuration as it is now, or throws.
  using Loader = std::function<config::Config()>;

  // Throws if it cannot listen, if that would be unsafe, or if there is neither an index nor a source.
  Daemon(const store::DataDirectory& data, Loader load);
  // Finishes the requests under way.
  ~Daemon();

  // With a final slash.
  std::string url() const;
  const Application& application() const { return application_; }
  const service::Service& service() const { return service_; }
  IndexUpkeep& upkeep() { return upkeep_; }
  const Log& log() const { return log_; }

  // Returns why the configuration is refused, if it is; the old one then stays in force.
  std::optional<std::string> reload();
  // Reloads once the configuration file or the certificate has changed and looks as it did at the last call,
  // so that a half-written file is not read. Call it at intervals.
  void reload_if_changed();

 private:
  const service::Service& checked_service();
  Host host();
  void apply(config::Config config);
  std::string watched_files() const;

  Loader load_;
  service::Service service_;
  const config::ListenAddress address_;
  Log log_;
  Metrics metrics_;
  http::Server server_;
  IndexUpkeep upkeep_;
  Application application_;

  std::mutex reloading_;
  std::string files_loaded_;
  std::string files_seen_;
};

}  // namespace descry::server
