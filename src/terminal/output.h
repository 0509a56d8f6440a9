// Standard output, buffered. Text from files reaches a terminal only with its control characters spelled out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "terminal/caller.h"

namespace descry::terminal {

// Valid UTF-8 in which each control character but the tab reads like \u001b, which is also right in JSON.
std::string printable(std::string_view text);
// "descry: MESSAGE" as one line.
std::string error_line(std::string_view message);
// Prints that on this process's standard error. A command that a server may run uses Caller::tell().
void tell(std::string_view message);
// "1 file", "2 files"
std::string count_of(uint64_t count, std::string_view noun);
// "3 hours"
std::string time_since(int64_t seconds_since_1970);

enum class Colour : uint8_t { automatic, always, never };
enum class Style : uint8_t { plain, path, line_number, match, label };

class Output {
 public:
  explicit Output(Caller& caller, Colour colour = Colour::automatic);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  // Drops what was not flushed, since a destructor could not report a full disk.
  ~Output() = default;

  bool is_terminal() const { return is_terminal_; }
  uint64_t bytes_written() const { return flushed_ + buffer_.size(); }

  // The program's own text.
  void raw(std::string_view text) { buffer_ += text; }
  void raw(char byte) { buffer_ += byte; }
  void number(uint64_t value);
  void number(uint64_t value, Style style);
  // Text from elsewhere.
  void text(std::string_view text);
  void text(std::string_view text, Style style);
  // With its quotes.
  void json_string(std::string_view text);

  // Between results: flushes if the buffer is large or someone is watching.
  void pause();
  void flush();

 private:
  void begin_style(Style style);
  void end_style();

  Caller& caller_;
  bool is_terminal_;
  bool has_colour_;
  uint64_t flushed_ = 0;
  std::string buffer_;
};

}  // namespace descry::terminal
