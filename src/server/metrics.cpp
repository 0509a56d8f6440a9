#include "server/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace descry::server {

struct Metrics::State {
  prometheus::Gauge& add_gauge(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
  }

  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests =
      prometheus::BuildCounter().Name("descry_requests_total").Help("Requests answered.").Register(registry);
  prometheus::Family<prometheus::Histogram>& durations = prometheus::BuildHistogram()
                                                             .Name("descry_request_duration_seconds")
                                                             .Help("Time taken to make an answer.")
                                                             .Register(registry);
  prometheus::Histogram::BucketBoundaries buckets = {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30};
  prometheus::Gauge& connections = add_gauge("descry_connections", "Open connections.");
  prometheus::Gauge& ready = add_gauge("descry_ready", "1 if there is an index to answer from.");
  prometheus::Gauge& update_failed =
      add_gauge("descry_update_failed", "1 if the last update of the index failed.");
  prometheus::Gauge& reload_failed =
      add_gauge("descry_reload_failed", "1 if the configuration file was refused when last read.");
};

Metrics::Metrics() : state_(std::make_unique<State>()) {
  state_->add_gauge("process_start_time_seconds", "When the server started.").SetToCurrentTime();
}

Metrics::~Metrics() = default;

void Metrics::count_request(const std::string& route, int status, std::chrono::duration<double> time) {
  state_->requests.Add({{"route", route}, {"code", std::to_string(status)}}).Increment();
  state_->durations.Add({{"route", route}}, state_->buckets).Observe(time.count());
}

void Metrics::note_reload(bool succeeded) { state_->reload_failed.Set(succeeded ? 0 : 1); }

http::Response Metrics::report(Gauges gauges) {
  state_->connections.Set(gauges.connections);
  state_->ready.Set(gauges.is_ready ? 1 : 0);
  state_->update_failed.Set(gauges.update_failed ? 1 : 0);
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = prometheus::TextSerializer().Serialize(state_->registry.Collect())};
}

}  // namespace descry::server
