// Prometheus metrics. Anyone may read them, so they hold no name, size or count from the index.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "http/message.h"

namespace descry::server {

// Thread-safe.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // `route` is the pattern, never the path.
  void count_request(const std::string& route, int status, std::chrono::duration<double> time);
  void note_reload(bool succeeded);

  struct Gauges {
    size_t connections = 0;
    bool is_ready = false;
    bool update_failed = false;
  };
  http::Response report(Gauges gauges);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace descry::server
