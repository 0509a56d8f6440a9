#include "service/service.h"

#include "service/settings.h"

namespace descry::service {
namespace {

// A table takes some megabytes on a large tree.
constexpr size_t table_weight = size_t{4} << 20;
constexpr size_t most_tables = 16;

}  // namespace

Service::Service(store::DataDirectory data, config::Config config, query::HistoryMatcher history)
    : data_(std::move(data)),
      history_(std::move(history)),
      settings_(std::make_shared<Settings>(std::move(config))) {}

Session Service::open(Identity identity, const Cancellation& cancellation) const {
  // Read before the manifest, so that a change in between is noticed by the next request.
  const uint64_t stamp = data_.manifest_stamp();
  std::unique_lock lock(mutex_);
  if (!snapshot_ || stamp != manifest_stamp_) {
    snapshot_ = data_.open(snapshot_.get());
    manifest_stamp_ = stamp;
    tables_.reset();
  }
  if (!tables_)
    tables_ = std::make_shared<Cache<std::any>>(most_tables * table_weight,
                                                [](const std::any&) { return table_weight; });
  std::shared_ptr<Cache<std::any>> tables = tables_;
  std::shared_ptr<const Settings> settings = settings_;
  std::shared_ptr<const store::Snapshot> snapshot = snapshot_;
  lock.unlock();
  return {std::move(settings),
          std::move(tables),
          store::View(std::move(snapshot)),
          std::move(identity),
          cancellation,
          data_,
          history_};
}

std::shared_ptr<const config::Config> Service::config() const {
  const std::scoped_lock lock(mutex_);
  return {settings_, &settings_->config};
}

void Service::reconfigure(config::Config config) {
  auto settings = std::make_shared<const Settings>(std::move(config));
  const std::scoped_lock lock(mutex_);
  settings_ = std::move(settings);
  tables_.reset();
}

}  // namespace descry::service
