// Keeps the text index and the commit index up to date while the server runs.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "indexer/keeper.h"
#include "server/log.h"
#include "service/service.h"

namespace descry::server {

// Thread-safe. If the configuration names no sources, it does only what it is asked to.
class IndexUpkeep {
 public:
  IndexUpkeep(const service::Service& service, const Log& log);
  ~IndexUpkeep();

  bool follows_sources() const { return keeper_.has_value(); }
  const indexer::Progress& progress() const { return keeper_ ? keeper_->progress() : progress_; }
  bool last_update_failed() const { return keeper_ && !keeper_->status().last_error.empty(); }
  // Nothing until the first update has ended.
  std::optional<indexer::Keeper::Status> first_update() const;

  // Returns when both indexes are updated.
  void update(indexer::UpdateOptions options);
  // Returns once the text index has every change made so far. False if that failed, or is not its job.
  bool catch_up(const Cancellation& cancellation);
  void note_push(const std::vector<std::string>& urls);
  // Takes up the service's new configuration.
  void reconfigure();
  // Ends the waits in update().
  void cancel() { cancellation_.cancel(); }

 private:
  void after_update(const indexer::Keeper::Status& status);
  void follow_history();

  const service::Service& service_;
  const Log& log_;
  Cancellation cancellation_;
  indexer::Progress progress_;

  mutable std::mutex mutex_;
  std::condition_variable history_due_;
  bool is_history_due_ = false;
  std::optional<indexer::Keeper::Status> first_update_;
  std::string last_error_;
  bool sees_every_change_ = true;

  std::optional<indexer::Keeper> keeper_;
  std::jthread history_thread_;
};

}  // namespace descry::server
