// The one exception type. Its message is a single line for users: the cause, then the cure if there is one.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace descry {

enum class ErrorKind {
  invalid_input,   // A bad query, flag, parameter or configuration.
  not_found,       // Missing, or hidden from this user: the two must look alike.
  limit_exceeded,  // Past a stated limit of size, nesting or time.
  damaged_index,
  unavailable,  // The system or another program failed.
  cancelled,
};

class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

// Throws "cannot ACTION SUBJECT: reason", with the reason and the kind taken from errno.
[[noreturn]] void throw_system_error(std::string_view action, std::string_view subject);

}  // namespace descry
