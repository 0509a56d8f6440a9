#include "terminal/command_line.h"

#include <fmt/core.h>

#include "base/text.h"

namespace descry::terminal {

CommandLine::CommandLine(const Command& command, Caller& caller) : command_(command), caller_(caller) {
  location_.directory = caller.invocation().directory;
  flag("-h,--help", "Print this help message and exit", [this] {
    caller_.print(help());
    throw HelpShown();
  });
  option("-d,--data", "DIR", "The index's directory (default: one in the user's cache)",
         [this](const std::string& path) { location_.data = path; });
  option("--config", "FILE", "The configuration (default: the one last indexed with)",
         [this](const std::string& path) { location_.config = path; });
}

std::string CommandLine::help() const {
  constexpr size_t name_width = 32;
  std::string text = fmt::format("{}.\n\nUsage: descry {} [OPTIONS] {}\n\nOptions:\n", command_.summary,
                                 command_.name, command_.arguments);
  for (const Option& each : options_) {
    std::string names = fmt::format("{} {}", each.names, each.value_name);
    if (names.size() >= name_width) names += '\n' + std::string(name_width + 2, ' ');
    text += fmt::format("  {:<{}}{}\n", names, name_width, each.help);
  }
  return text + '\n';
}

void CommandLine::flag(const char* names, const char* help, std::function<void()> act) {
  option(names, "", help, [act = std::move(act)](const std::string&) { act(); });
}

void CommandLine::flag(const char* names, const char* help, bool& is_set) {
  option(names, "", help, [&is_set](const std::string&) { is_set = true; });
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         std::function<void(const std::string&)> act) {
  options_.push_back({names, value_name, help, std::move(act)});
}

void CommandLine::option(const char* names, const char* value_name, const char* help, std::string& value) {
  option(names, value_name, help, [&value](const std::string& typed) { value = typed; });
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         std::vector<std::string>& values) {
  option(names, value_name, help, [&values](const std::string& typed) { values.push_back(typed); });
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         std::optional<uint32_t>& number) {
  option(names, value_name, help, [this, names, &number](const std::string& typed) {
    constexpr int64_t largest = 1'000'000'000;
    const std::optional<int64_t> value = parse_integer(typed);
    if (!value || *value < 0 || *value > largest) {
      refuse(fmt::format("{} takes a number from 0 to {}, not \"{}\"", split(names, ',').back(), largest,
                         typed));
    }
    number = static_cast<uint32_t>(*value);
  });
}

void CommandLine::choice(const char* names, std::vector<std::string_view> choices, const char* help,
                         size_t& chosen) {
  std::string list;
  for (const std::string_view choice : choices) list += fmt::format("{}{}", list.empty() ? "" : "|", choice);
  option(names, list.c_str(), help,
         [this, names, list, choices = std::move(choices), &chosen](const std::string& typed) {
           chosen = std::find(choices.begin(), choices.end(), typed) - choices.begin();
           if (chosen == choices.size()) refuse(fmt::format("{} takes {}, not \"{}\"", names, list, typed));
         });
}

std::vector<std::string> CommandLine::parse(size_t fewest, size_t most) {
  auto [typed, arguments, problem] = parse_options(options_, caller_.invocation().arguments, dashed_words_);
  for (const auto& [option, value] : typed) option->act(value);
  if (!problem.empty()) refuse(problem);
  if (arguments.size() < fewest) refuse(fmt::format("expected {}", command_.arguments));
  if (arguments.size() > most) refuse(fmt::format("unexpected argument \"{}\"", arguments[most]));
  return std::move(arguments);
}

void CommandLine::refuse(std::string_view problem) const {
  throw Error(ErrorKind::invalid_input, fmt::format("{} (see descry {} --help)", problem, command_.name));
}

Workspace CommandLine::workspace(const fs::path& source_root) const {
  Location location = location_;
  location.source_root = source_root;
  return find_workspace(location);
}

}  // namespace descry::terminal
