// A command's options. The command describes them, with the variables they fill, and then calls parse().
// Every command has --data, --config and --help.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "terminal/caller.h"
#include "terminal/option_parser.h"

namespace descry::terminal {

class CommandLine;

struct Command {
  std::string_view name;
  std::string_view arguments;  // For the usage line: "PATTERN [PATH]...".
  std::string_view summary;
  // Returns the exit status. An Error that it throws is printed as one line, and the status is then 2.
  std::function<int(CommandLine&)> run;
};

// Thrown by parse() once it has answered --help.
struct HelpShown : std::exception {};

class CommandLine {
 public:
  static constexpr size_t any_number = std::numeric_limits<size_t>::max();

  CommandLine(const Command& command, Caller& caller);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;

  // `names` are as in an Option. Options act in the order typed, so the last one wins.
  void flag(const char* names, const char* help, std::function<void()> act);
  void flag(const char* names, const char* help, bool& is_set);
  void option(const char* names, const char* value_name, const char* help,
              std::function<void(const std::string&)> act);
  void option(const char* names, const char* value_name, const char* help, std::string& value);
  void option(const char* names, const char* value_name, const char* help, std::vector<std::string>& values);
  void option(const char* names, const char* value_name, const char* help, std::optional<uint32_t>& number);
  // `chosen` becomes the position of the value among `choices`.
  void choice(const char* names, std::vector<std::string_view> choices, const char* help, size_t& chosen);
  // Makes "-word" an argument rather than several short options.
  void allow_dashed_arguments() { dashed_words_ = DashedWords::arguments; }

  // Returns the arguments that are not options, of which there must be this many.
  std::vector<std::string> parse(size_t fewest = 0, size_t most = 0);
  // Throws `invalid_input`, with a pointer to --help.
  [[noreturn]] void refuse(std::string_view problem) const;

  Caller& caller() const { return caller_; }
  // After parse(): what --data and --config said.
  const Location& location() const { return location_; }
  // The index that they name, or else that of `source_root`, or else the one around the current directory.
  Workspace workspace(const fs::path& source_root = {}) const;

 private:
  std::string help() const;

  const Command& command_;
  Caller& caller_;
  std::vector<Option> options_;
  DashedWords dashed_words_ = DashedWords::options;
  Location location_;
};

}  // namespace descry::terminal
