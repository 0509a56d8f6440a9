// The long-lived object behind every front end. It follows the data directory and hands out sessions.
#pragma once

#include <memory>
#include <mutex>

#include "service/session.h"

namespace descry::service {

// Thread-safe.
class Service {
 public:
  // Without `history`, `hist:` terms are refused.
  Service(store::DataDirectory data, config::Config config, query::HistoryMatcher history = {});

  // A session on the newest snapshot. It must not outlive the service or `cancellation`.
  // Throws `not_found` while there is no index.
  Session open(Identity identity, const Cancellation& cancellation) const;

  const store::DataDirectory& data() const { return data_; }
  std::shared_ptr<const config::Config> config() const;
  // Sessions that are already open keep the old one.
  void reconfigure(config::Config config);

 private:
  store::DataDirectory data_;
  query::HistoryMatcher history_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Settings> settings_;
  mutable std::shared_ptr<const store::Snapshot> snapshot_;
  mutable std::shared_ptr<Cache<std::any>> tables_;  // For that snapshot and those settings.
  mutable uint64_t manifest_stamp_ = 0;
};

}  // namespace descry::service
