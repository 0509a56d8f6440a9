// Runs a version control client, and turns its failures into one-line errors.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/subprocess.h"

namespace descry::vcs {

using TimeLimit = Subprocess::Duration;
using Arguments = std::vector<std::string>;

constexpr TimeLimit default_time_limit = std::chrono::minutes(2);

// Thread-safe. Failures are `unavailable`, or `limit_exceeded` for time and size.
class Client {
 public:
  // Receives one record without its separator; returns whether it wants more.
  using RecordReader = std::function<bool(std::string_view)>;

  // The arguments of `prefix` come first in every call.
  Client(Command prefix, TimeLimit time_limit) : prefix_(std::move(prefix)), time_limit_(time_limit) {}

  std::unique_ptr<Subprocess> start(const Arguments& arguments) const;

  // The output of a call that must succeed.
  std::string run(const Arguments& arguments, std::string_view input = {}) const;
  // Leaves the exit status to the caller.
  CommandResult attempt(const Arguments& arguments, std::string_view input = {}) const;
  // For output of any length. The time limit applies to each silence, not to the whole.
  void stream(const Arguments& arguments, char separator, const RecordReader& reader,
              std::string_view input = {}) const;

  // Throws "PROGRAM failed: cause", with the cause picked from what the client wrote.
  [[noreturn]] void fail(std::string_view errors) const;

  TimeLimit time_limit() const { return time_limit_; }

 private:
  Command prefix_;
  TimeLimit time_limit_;
};

}  // namespace descry::vcs
