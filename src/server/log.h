// The server's logs: one line for each event, as text or JSON. No value can break out of its line.
#pragma once

#include <memory>
#include <mutex>
#include <string_view>

#include "config/server.h"
#include "http/json.h"

namespace descry::server {

enum class Level { info, warning, error };

// Thread-safe. Events go to standard error.
class Log {
 public:
  explicit Log(const config::Server& settings) { configure(settings); }

  // Opens the access log afresh, as after a rotation. If it throws, the old settings stay.
  void configure(const config::Server& settings);

  void event(Level level, std::string_view message, const http::JsonObject& fields = {}) const;
  bool records_requests() const;
  void request(const http::JsonObject& fields) const;

 private:
  struct Outputs;
  std::shared_ptr<const Outputs> outputs() const;

  mutable std::mutex mutex_;
  std::shared_ptr<const Outputs> outputs_;
};

}  // namespace descry::server
