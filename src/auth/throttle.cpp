#include "auth/throttle.h"

#include <algorithm>

namespace descry::auth {
namespace {

constexpr int most_doublings = 8;
constexpr auto memory = std::chrono::minutes(15);

}  // namespace

Throttled::Throttled(std::chrono::seconds wait)
    : Refusal(429, "too many failed sign-ins; try again in " + std::to_string(wait.count()) + " s",
              {{"Retry-After", std::to_string(wait.count())}}) {}

void Throttle::check(const std::string& key, Clock::time_point now) const {
  const auto record = records_.get(key, now);
  if (record && record->next_try > now) {
    throw Throttled(std::chrono::ceil<std::chrono::seconds>(record->next_try - now));
  }
}

void Throttle::fail(const std::string& key, Clock::time_point now) {
  const std::scoped_lock lock(counting_);
  Record record = records_.get(key, now).value_or(Record{.forgiven_until = now});
  const auto minutes = std::chrono::floor<std::chrono::minutes>(now - record.forgiven_until);
  record.forgiven_until += minutes;
  record.failures = std::max<int>(0, record.failures - minutes.count());
  const int excess = ++record.failures - free_failures_;
  if (excess >= 0) record.next_try = now + std::chrono::seconds(1 << std::min(excess, most_doublings));
  records_.put(key, record, now + memory);
}

}  // namespace descry::auth
