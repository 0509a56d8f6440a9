// Universal Ctags as a long-lived child process, in its interactive mode.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/subprocess.h"

namespace descry::tags {

// As ctags reports it.
struct Tag {
  std::string name;
  std::string kind;
  std::string scope;
  std::string scope_kind;
  std::string inherits;
  uint32_t line = 0;
  uint32_t end_line = 0;  // 0 if unknown.
};

// Starts the child on first use, and again after a failure. Not thread-safe.
class Ctags {
 public:
  // A file gets `patience`, and as much again for each megabyte.
  Ctags(std::string program, std::chrono::milliseconds patience)
      : program_(std::move(program)), patience_(patience) {}

  // Throws `unavailable` if ctags cannot run at all, and `invalid_input` if it fails on this text.
  std::vector<Tag> tag(std::string_view language, std::string_view text);

 private:
  void start();
  std::string ask(std::string_view request, std::string_view last_line_start);

  std::string program_;
  std::chrono::milliseconds patience_;
  std::vector<std::string> languages_;  // Those that the child was told to expect.
  std::unique_ptr<Subprocess> child_;
};

}  // namespace descry::tags
