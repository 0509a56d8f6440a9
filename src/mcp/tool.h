// A tool is declared once, as data: that gives both its JSON schema and the check of its arguments.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "history/history.h"
#include "mcp/reply.h"
#include "service/session.h"

namespace descry::mcp {

struct Parameter {
  enum class Type { text, required_text, number };

  std::string_view name;
  Type type;
  std::string_view description;
  uint32_t most = INT32_MAX;  // For a number; the least is 0.
};

// A call's arguments, already checked against the tool's parameters.
struct Arguments {
  std::map<std::string_view, std::string> texts;
  std::map<std::string_view, uint32_t> numbers;

  std::string text(std::string_view name) const {
    const auto found = texts.find(name);
    return found == texts.end() ? "" : found->second;
  }
  uint32_t number(std::string_view name, uint32_t otherwise) const {
    const auto found = numbers.find(name);
    return found == numbers.end() ? otherwise : found->second;
  }
};

struct ToolCall {
  const service::Session& session;
  const history::History& history;
  Arguments arguments;

  service::Selection selection() const {
    service::Selection chosen{.revision = arguments.text("revision")};
    if (!arguments.text("project").empty()) chosen.projects = {arguments.text("project")};
    return chosen;
  }
  // The lines from `start_line` to `end_line` that exist, counted from 0.
  Range line_range(size_t line_count) const;
};

struct Tool {
  std::string_view name;
  std::string_view description;
  std::vector<Parameter> parameters;  // Besides `cursor` and `max_bytes`, which every tool takes.
  void (*run)(const ToolCall&, Reply&);
};

constexpr Parameter project_parameter{"project", Parameter::Type::text, "Only this project."};
constexpr Parameter path_parameter{"path", Parameter::Type::required_text, "As the other tools print it."};
constexpr Parameter revision_parameter{"revision", Parameter::Type::text,
                                       "A branch or tag other than the default."};
constexpr Parameter commit_parameter{"revision", Parameter::Type::text, "A commit, branch or tag."};
constexpr Parameter start_parameter{"start_line", Parameter::Type::number, "From 1."};
constexpr Parameter end_parameter{"end_line", Parameter::Type::number, "Inclusive."};

// Long lines are cut to this where they are only quoted.
constexpr uint32_t max_line_size = 300;

std::vector<Tool> file_tools();
std::vector<Tool> symbol_tools();
std::vector<Tool> history_tools();

}  // namespace descry::mcp
