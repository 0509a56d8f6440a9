#include "terminal/command_line.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/text.h"

namespace descry::terminal {
namespace {

// Put before an argument that must not be read as options. No real argument holds one.
constexpr char shield = '\0';
constexpr const char* help_names = "-h,--help";

class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) { column_width(34); }
  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override { return usage_; }
  std::string make_option_opts(const CLI::Option* option) const override {
    return " " + option->get_type_name();
  }

 private:
  std::string usage_;
};

// Starts without the help flag.
struct BareApp : CLI::App {
  BareApp() : CLI::App("", "", nullptr) {}
};

// Errs on the side of yes. `names` is like "-n,--line-number".
bool may_name(std::string_view argument, std::string_view names) {
  if (!argument.starts_with('-')) return false;
  const bool has_short_name = !names.starts_with("--");
  if (!argument.starts_with("--")) return has_short_name && argument.find(names[1]) != std::string_view::npos;
  return names.find(argument.substr(0, argument.find('='))) != std::string_view::npos;
}

}  // namespace

struct CommandLine::State {
  const Command& command;
  Caller& caller;
  BareApp app;
  Location location;
  bool allows_dashed_arguments = false;

  // Describing all of grep's options to CLI11 takes longer than a search, so it gets only those that matter.
  bool needs(std::string_view names) const {
    const std::vector<std::string>& typed = caller.invocation().arguments;
    return std::any_of(typed.begin(), typed.end(), [names](const std::string& argument) {
      return may_name(argument, names) || may_name(argument, help_names);
    });
  }
};

CommandLine::CommandLine(const Command& command, Caller& caller) : state_(new State{command, caller}) {
  // CLI11's own positional arguments would take "[a-z]" for a list.
  state_->app.allow_extras();
  if (state_->needs(help_names)) {
    state_->app.set_help_flag(help_names, "Print this help message and exit");
    state_->app.description(fmt::format("{}.\n", command.summary));
    state_->app.formatter(std::make_shared<HelpFormatter>(
        fmt::format("Usage: descry {} [OPTIONS] {}\n", command.name, command.arguments)));
  }
  Location& location = state_->location;
  location.directory = caller.invocation().directory;
  option("-d,--data", "DIR", "The index's directory (default: one in the user's cache)",
         [&location](const std::string& path) { location.data = path; });
  option("--config", "FILE", "The configuration (default: the one last indexed with)",
         [&location](const std::string& path) { location.config = path; });
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const char* names, const char* help, std::function<void()> act) {
  if (!state_->needs(names)) return;
  state_->app.add_flag_callback(names, std::move(act), help)->disable_flag_override()->trigger_on_parse();
}

void CommandLine::flag(const char* names, const char* help, bool& is_set) {
  flag(names, help, [&is_set] { is_set = true; });
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         std::function<void(const std::string&)> act) {
  if (!state_->needs(names)) return;
  const CLI::callback_t callback = [act = std::move(act)](const CLI::results_t& values) {
    act(values.back());
    return true;
  };
  state_->app.add_option(names, callback, help)->type_name(value_name)->take_last()->trigger_on_parse();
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

void CommandLine::allow_dashed_arguments() { state_->allows_dashed_arguments = true; }

std::vector<std::string> CommandLine::parse(size_t fewest, size_t most) {
  const std::vector<std::string>& typed = caller().invocation().arguments;
  std::vector<std::string> reversed(typed.rbegin(), typed.rend() - 1);
  for (std::string& argument : reversed) {
    const bool is_dashed = argument.size() > 2 && argument[0] == '-' && argument[1] != '-';
    if (is_dashed && state_->allows_dashed_arguments) argument.insert(0, 1, shield);
  }
  try {
    state_->app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    caller().print(state_->app.help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    refuse(error.what());
  }

  std::vector<std::string> arguments;
  bool options_ended = false;
  for (const std::string& argument : state_->app.remaining()) {
    if (!options_ended && argument == "--") {
      options_ended = true;
    } else if (!options_ended && argument.size() > 1 && argument.starts_with('-')) {
      refuse(fmt::format("unknown option {}; put -- before an argument that starts with a dash", argument));
    } else {
      arguments.push_back(argument.substr(argument.starts_with(shield) ? 1 : 0));
    }
  }
  if (arguments.size() < fewest) refuse(fmt::format("expected {}", state_->command.arguments));
  if (arguments.size() > most) refuse(fmt::format("unexpected argument \"{}\"", arguments[most]));
  return arguments;
}

void CommandLine::refuse(std::string_view problem) const {
  throw Error(ErrorKind::invalid_input,
              fmt::format("{} (see descry {} --help)", problem, state_->command.name));
}

Caller& CommandLine::caller() const { return state_->caller; }

const Location& CommandLine::location() const { return state_->location; }

Workspace CommandLine::workspace(const fs::path& source_root) const {
  Location location = state_->location;
  location.source_root = source_root;
  return find_workspace(location);
}

}  // namespace descry::terminal
