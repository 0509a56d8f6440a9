#include "terminal/option_parser.h"

#include <fmt/core.h>
#include <getopt.h>

#include <algorithm>
#include <mutex>

namespace descry::terminal {
namespace {

// What getopt returns for an argument that is no option, and for the first long option.
constexpr int other_code = 1;
constexpr int first_long_code = 256;

// The options as getopt wants them.
class Table {
 public:
  explicit Table(std::span<const Option> options) {
    for (const Option& each : options) {
      const bool has_value = !each.value_name.empty();
      std::string_view names = each.names;
      for (; !names.empty() && !names.starts_with("--");
           names.remove_prefix(std::min<size_t>(3, names.size()))) {
        shorts_.append(1, names[1]).append(has_value ? ":" : "");
        by_code_.emplace_back(names[1], &each);
      }
      if (names.empty()) continue;
      const int code = first_long_code + static_cast<int>(longs_.size());
      longs_.push_back({names.data() + 2, has_value ? required_argument : no_argument, nullptr, code});
      by_code_.emplace_back(code, &each);
    }
    longs_.push_back({});
  }

  int next(std::span<char* const> arguments) const {
    return getopt_long(static_cast<int>(arguments.size()), arguments.data(), shorts_.c_str(), longs_.data(),
                       nullptr);
  }

  // Null unless `typed` is short, or spells the long name out.
  const Option* find(int code, std::string_view typed) const {
    const bool is_long = code >= first_long_code;
    if (is_long && typed.substr(2, typed.find('=') - 2) != longs_[code - first_long_code].name)
      return nullptr;
    const auto found = std::find_if(by_code_.begin(), by_code_.end(),
                                    [code](const auto& each) { return each.first == code; });
    return found == by_code_.end() ? nullptr : found->second;
  }

 private:
  std::string shorts_ = "-:";  // Keeps the order, and prints nothing.
  std::vector<option> longs_;
  std::vector<std::pair<int, const Option*>> by_code_;
};

std::string describe_problem(const Option* option, std::string_view name) {
  if (option == nullptr)
    return fmt::format("unknown option {}; put -- before an argument that starts with a dash", name);
  if (option->value_name.empty()) return fmt::format("{} takes no value", name.substr(0, name.find('=')));
  return fmt::format("{} needs a value: {}", name, option->value_name);
}

}  // namespace

ParsedArguments parse_options(std::span<const Option> options, std::span<const std::string> typed,
                              DashedWords dashed) {
  const Table table(options);
  // getopt sees a dashed word without its dash. It writes to none of them.
  std::vector<char*> arguments;
  for (const std::string& argument : typed) {
    const bool is_word =
        dashed == DashedWords::arguments && argument.size() > 2 && argument[0] == '-' && argument[1] != '-';
    arguments.push_back(const_cast<char*>(argument.c_str()) + (is_word ? 1 : 0));
  }

  // getopt keeps its place in variables that a server's threads share.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  ParsedArguments parsed;
  optind = 0;
  for (int at = 1, code = 0; (code = table.next(arguments)) != -1; at = optind) {
    if (code == other_code) {
      parsed.others.push_back(typed[at]);
      continue;
    }
    const bool has_failed = code == '?' || code == ':';
    const Option* option = table.find(has_failed ? optopt : code, typed[at]);
    if (option == nullptr || has_failed) {
      const bool is_short = !typed[at].starts_with("--") && optopt > 0 && optopt < 0x80;
      parsed.problem = describe_problem(option, is_short ? fmt::format("-{:c}", optopt) : typed[at]);
      return parsed;
    }
    const bool is_whole_argument = optarg == arguments[optind - 1];
    parsed.options.emplace_back(option,
                                optarg == nullptr ? "" : (is_whole_argument ? typed[optind - 1] : optarg));
  }
  parsed.others.insert(parsed.others.end(), typed.begin() + optind, typed.end());
  return parsed;
}

}  // namespace descry::terminal
