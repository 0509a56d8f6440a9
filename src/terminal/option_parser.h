// Splits a command's arguments into options and the rest, by getopt's rules but without its abbreviations.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace descry::terminal {

struct Option {
  std::string names;       // Like "-n,--line-number". At most one is long, and it comes last.
  std::string value_name;  // Empty for a flag.
  std::string help;
  std::function<void(const std::string&)> act;
};

struct ParsedArguments {
  std::vector<std::pair<const Option*, std::string>> options;  // With their values, in the order typed.
  std::vector<std::string> others;
  std::string problem;  // With the argument at which parsing stopped, if it did.
};

// Whether "-word" is several short options, or an argument.
enum class DashedWords : bool { options, arguments };

// The first of `typed` is the command's name.
ParsedArguments parse_options(std::span<const Option> options, std::span<const std::string> typed,
                              DashedWords dashed);

}  // namespace descry::terminal
