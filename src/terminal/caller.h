// Whom a command runs for: this process's own user, or a `descry` that has passed its command to a server.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "launch/invocation.h"
#include "service/service.h"
#include "terminal/workspace.h"

namespace descry::terminal {

// What is brought up to date before a command answers.
enum class Update : uint8_t { nothing, text, text_and_history };

class Caller {
 public:
  explicit Caller(launch::Invocation invocation) : invocation_(std::move(invocation)) {}
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  virtual ~Caller() = default;

  const launch::Invocation& invocation() const { return invocation_; }

  // To standard output, unbuffered.
  virtual void print(std::string_view bytes) = 0;
  // "descry: MESSAGE" as one line on standard error.
  virtual void tell(std::string_view message) = 0;
  // As the index's owner. Call it once, before printing. The session must not outlive the caller.
  virtual service::Session open_session(const Location& location, Update update) = 0;

 private:
  launch::Invocation invocation_;
};

}  // namespace descry::terminal
