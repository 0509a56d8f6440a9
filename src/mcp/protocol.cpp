#include "mcp/protocol.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "http/json.h"
#include "mcp/tool.h"

namespace descry::mcp {
namespace {

using http::Json;
using http::JsonArray;
using http::JsonObject;
using Type = Parameter::Type;

// Newest first.
constexpr std::array<std::string_view, 4> protocol_versions = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                               "2024-11-05"};
constexpr uint32_t least_budget = 500;
constexpr uint32_t default_budget = 16'000;

enum class Code {
  not_json = -32700,
  invalid_request = -32600,
  no_such_method = -32601,
  invalid_params = -32602
};

bool is_supported(std::string_view version) {
  return std::find(protocol_versions.begin(), protocol_versions.end(), version) != protocol_versions.end();
}

std::vector<Tool> all_tools() {
  std::vector<Tool> tools;
  for (const auto& family : {file_tools(), symbol_tools(), history_tools()}) {
    tools.insert(tools.end(), family.begin(), family.end());
  }
  for (Tool& tool : tools) {
    tool.parameters.push_back({"cursor", Type::text, "From an answer that was cut, to get the rest."});
    tool.parameters.push_back({"max_bytes", Type::number, "The answer's size; 16000 by default.", 200'000});
  }
  return tools;
}

JsonObject describe(const Tool& tool) {
  JsonObject properties;
  JsonArray required;
  for (const Parameter& parameter : tool.parameters) {
    JsonObject schema{{"type", parameter.type == Type::number ? "integer" : "string"},
                      {"description", parameter.description}};
    if (parameter.type == Type::number) schema["minimum"] = 0;
    if (parameter.most != INT32_MAX) schema["maximum"] = parameter.most;
    if (parameter.type == Type::required_text) required.emplace_back(parameter.name);
    properties[parameter.name] = std::move(schema);
  }
  return {{"name", tool.name},
          {"description", tool.description},
          {"inputSchema", JsonObject{{"type", "object"},
                                     {"properties", std::move(properties)},
                                     {"required", std::move(required)},
                                     {"additionalProperties", false}}},
          {"annotations", JsonObject{{"readOnlyHint", true}, {"openWorldHint", false}}}};
}

[[noreturn]] void refuse(const std::string& problem) { throw Error(ErrorKind::invalid_input, problem); }

Arguments read_arguments(const Tool& tool, const Json& given) {
  Arguments arguments;
  std::vector<std::string_view> names;
  for (const Parameter& parameter : tool.parameters) {
    names.push_back(parameter.name);
    const Json* value = http::member(given, parameter.name);
    if (value == nullptr) {
      if (parameter.type == Type::required_text) refuse(fmt::format("\"{}\" is missing", parameter.name));
    } else if (parameter.type != Type::number) {
      arguments.texts[parameter.name] = http::text_member(given, parameter.name);
    } else if (value->is_int64() && value->get_int64() >= 0 && value->get_int64() <= parameter.most) {
      arguments.numbers[parameter.name] = value->get_int64();
    } else {
      refuse(fmt::format("\"{}\" must be an integer from 0 to {}", parameter.name, parameter.most));
    }
  }
  for (const auto& entry : given.get_object()) {
    const std::string_view name = entry.key();
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    const auto meant = nearest(name, names);
    refuse(fmt::format("{} takes no \"{}\"{}", tool.name, name,
                       meant ? fmt::format("; did you mean \"{}\"?", *meant) : ""));
  }
  return arguments;
}

std::string run(const Tool& tool, const Json& given, const Backend& backend) {
  Arguments arguments = read_arguments(tool, given);
  const auto first = arguments.text("cursor").empty() ? 0 : parse_integer(arguments.text("cursor"));
  if (!first || *first < 0 || *first > INT32_MAX) refuse("\"cursor\" must come from an earlier answer");
  Reply reply(*first, std::max(least_budget, arguments.number("max_bytes", default_budget)), backend.site);
  tool.run({backend.session(), backend.history, std::move(arguments)}, reply);
  return reply.take();
}

JsonObject tool_result(std::string_view text, bool is_error) {
  JsonArray content;
  content.emplace_back(JsonObject{{"type", "text"}, {"text", text}});
  return {{"content", std::move(content)}, {"isError", is_error}};
}

JsonObject call_tool(const Json& parameters, const Backend& backend) {
  const std::string name = http::text_member(parameters, "name");
  const Json* arguments = http::member(parameters, "arguments");
  for (const Tool& tool : all_tools()) {
    if (tool.name != name) continue;
    try {
      return tool_result(run(tool, arguments != nullptr ? *arguments : JsonObject(), backend), false);
    } catch (const std::exception& error) {
      // As a result, not a protocol error, so that the model sees it and can mend its call.
      return tool_result(error.what(), true);
    }
  }
  refuse("there is no tool " + name);
}

JsonObject initialize(const Json& parameters) {
  const std::string wanted = http::text_member(parameters, "protocolVersion");
  JsonObject capabilities;
  capabilities["tools"] = JsonObject();
  return {{"protocolVersion", is_supported(wanted) ? std::string_view(wanted) : protocol_versions[0]},
          {"capabilities", std::move(capabilities)},
          {"serverInfo", JsonObject{{"name", "descry"}, {"version", DESCRY_VERSION}}},
          {"instructions",
           "Searches and navigates indexed source code. Paths are relative to the source root. Start with "
           "`search` or `definition`, then `read` a line range. Whatever is left out is marked [cut]."}};
}

JsonObject list_tools() {
  JsonArray tools;
  for (const Tool& tool : all_tools()) tools.emplace_back(describe(tool));
  JsonObject result;
  result["tools"] = std::move(tools);
  return result;
}

Json envelope(const Json& id, std::string_view key, JsonObject content) {
  return JsonObject{{"jsonrpc", "2.0"}, {"id", id}, {key, std::move(content)}};
}

Json failure(const Json& id, Code code, std::string_view message) {
  return envelope(id, "error", {{"code", static_cast<int>(code)}, {"message", message}});
}

// Null if no answer is due.
Json answer_one(const Json& message, const Backend& backend) {
  const Json* method = message.is_object() ? http::member(message, "method") : nullptr;
  if (method == nullptr || !method->is_string()) {
    return failure(nullptr, Code::invalid_request, "this is not a JSON-RPC request");
  }
  const Json* id = http::member(message, "id");
  if (id == nullptr) return nullptr;
  const Json* given = http::member(message, "params");
  const Json parameters = given != nullptr ? *given : JsonObject();
  const std::string_view name = method->get_string();
  try {
    if (name == "initialize") return envelope(*id, "result", initialize(parameters));
    if (name == "ping") return envelope(*id, "result", JsonObject());
    if (name == "tools/list") return envelope(*id, "result", list_tools());
    if (name == "tools/call") return envelope(*id, "result", call_tool(parameters, backend));
  } catch (const Error& error) {
    return failure(*id, Code::invalid_params, error.what());
  }
  return failure(*id, Code::no_such_method, fmt::format("there is no method {}", name));
}

http::Response post(const routing::Call& call, const history::History& history) {
  const std::string_view version = call.request.header("mcp-protocol-version");
  if (!version.empty() && !is_supported(version)) {
    return http::json_response(
        failure(nullptr, Code::invalid_request, fmt::format("use protocol version {}", protocol_versions[0])),
        400);
  }
  std::string text = answer(call.request.body, {[&]() -> const service::Session& { return call.session; },
                                                history, call.request.origin + call.request.base});
  if (text.empty()) return {.status = 202};
  return {.content_type = "application/json", .body = std::move(text)};
}

}  // namespace

std::string answer(std::string_view message, const Backend& backend) {
  Json parsed;
  try {
    if (message.size() > max_message_size)
      refuse(fmt::format("a message may have {} bytes", max_message_size));
    parsed = http::parse_json(message);
  } catch (const Error& error) {
    return http::to_text(failure(nullptr, Code::not_json, error.what()));
  }
  const Json result = answer_one(parsed, backend);
  return result.is_null() ? "" : http::to_text(result);
}

std::vector<routing::Route> routes(const history::History& history) {
  return {{"POST", "/mcp", [&history](const routing::Call& call) { return post(call, history); }}};
}

}  // namespace descry::mcp
