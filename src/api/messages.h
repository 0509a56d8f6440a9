// Expiring notices that administrators post, for the pages to show. They live in memory.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "routing/route.h"

namespace descry::api {

struct Message {
  std::string text;
  std::string level;
  std::vector<std::string> tags;  // "main", or the names of projects and groups.
  int64_t created = 0;            // Seconds since 1970.
  int64_t expires = 0;
};

// The seconds in an ISO 8601 duration of days and less, such as "P1DT2H30M"; a fraction is rounded up.
std::optional<int64_t> parse_duration(std::string_view text);

// Thread-safe.
class Messages {
 public:
  // Those that have not expired, oldest first. An empty tag gives all.
  std::vector<Message> with_tag(std::string_view tag) const;

  http::Response post(const routing::Call& call);
  http::Response get(const routing::Call& call) const;
  http::Response remove(const routing::Call& call);

 private:
  mutable std::mutex mutex_;
  std::vector<Message> messages_;
};

}  // namespace descry::api
