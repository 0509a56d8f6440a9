// Child processes, without a shell and with time limits.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "base/file.h"

namespace descry {

struct Command {
  std::vector<std::string> arguments;          // The first is the program, looked up on PATH.
  fs::path directory;                          // Empty: ours.
  std::vector<std::string> environment;        // "NAME=value" sets, "NAME" unsets; the rest is inherited.
  const Cancellation* cancellation = nullptr;  // If set, waiting for the child ends when it is cancelled.
};

// A running child. Destroying it kills the child and whatever that started. Not thread-safe.
class Subprocess {
 public:
  using Duration = std::chrono::milliseconds;
  // Receives standard output as it arrives; returns whether it wants more.
  using Reader = std::function<bool(std::string_view)>;

  // Throws `not_found` if the program is not installed.
  explicit Subprocess(const Command& command);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess();

  // Sends `input` while passing output to `reader`. Returns true once the reader has had enough, and false
  // if the child closed its output first. Throws `limit_exceeded` after `time_limit`.
  bool exchange(std::string_view input, const Reader& reader, Duration time_limit);

  // As exchange(), then closes the child's input, reads to the end and returns its exit status (128 + N
  // after signal N). A reader that has had enough stops the child, and the status is then 0.
  int finish(std::string_view input, const Reader& reader, Duration time_limit);

  // The start of what the child wrote to standard error.
  const std::string& errors() const { return errors_; }

 private:
  enum class AfterInput { keep_open, close };
  bool pump(std::string_view input, AfterInput after_input, const Reader& reader, Duration time_limit);
  int stop();

  std::string program_;
  const Cancellation* cancellation_;
  pid_t process_ = -1;
  FileDescriptor input_;
  FileDescriptor output_;
  FileDescriptor error_output_;
  std::string errors_;
};

struct CommandResult {
  int status = 0;
  std::string output;
  std::string errors;
};

CommandResult run_command(const Command& command, std::string_view input = {},
                          Subprocess::Duration time_limit = std::chrono::minutes(1));

}  // namespace descry
