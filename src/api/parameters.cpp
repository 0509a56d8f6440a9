#include "api/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "http/refusal.h"
#include "service/files.h"

namespace descry::api {
namespace {

// The position of the parameter's value among `choices`; 0 if there is none.
size_t choice_parameter(const http::Request& request, std::string_view name,
                        std::initializer_list<std::string_view> choices) {
  const std::string_view value = request.parameter(name);
  const auto* const found = std::find(choices.begin(), choices.end(), value);
  if (found != choices.end()) return found - choices.begin();
  if (value.empty()) return 0;
  std::string list;
  for (const std::string_view choice : choices) list.append(list.empty() ? "" : ", ").append(choice);
  throw Error(ErrorKind::invalid_input, fmt::format("{} must be one of: {}", name, list));
}

std::string either(const http::Request& request, std::string_view name, std::string_view other_name) {
  return std::string(request.parameter(request.parameter(name).empty() ? other_name : name));
}

}  // namespace

size_t count_parameter(const http::Request& request, std::string_view name, size_t otherwise) {
  const std::string_view text = request.parameter(name);
  if (text.empty()) return otherwise;
  const auto number = parse_integer(text);
  if (!number || *number < 0 || *number > INT32_MAX) {
    throw Error(ErrorKind::invalid_input, fmt::format("{} must be a number from 0 to {}", name, INT32_MAX));
  }
  return *number;
}

bool flag_parameter(const http::Request& request, std::string_view name) {
  return choice_parameter(request, name, {"false", "true"}) == 1;
}

std::string path_parameter(const http::Request& request) {
  if (!request.has_parameter("path")) throw http::Refusal(406, "the parameter path is missing");
  return service::normalize_path(request.parameter("path"));
}

syntax::Input query_input(const http::Request& request) {
  return {
      .line = std::string(request.parameter("q")),
      .mode = static_cast<syntax::Mode>(choice_parameter(request, "mode", {"auto", "literal", "regex"})),
      .letter_case =
          static_cast<syntax::LetterCase>(choice_parameter(request, "case", {"auto", "yes", "no"})),
      .full = std::string(request.parameter("full")),
      .defs = either(request, "def", "defs"),
      .refs = either(request, "symbol", "refs"),
      .path = std::string(request.parameter("path")),
      .hist = std::string(request.parameter("hist")),
      .type = std::string(request.parameter("type")),
  };
}

service::Selection selection(const routing::Call& call, std::string_view name) {
  service::Selection chosen{.revision = std::string(call.request.parameter("revision"))};
  if (!has_projects(call.session)) return chosen;
  for (const std::string& value : call.request.all_parameters(name)) {
    // A project's own name may hold a comma.
    if (value.find(',') != std::string::npos) chosen.projects.push_back(value);
    for (const std::string_view project : split(value, ',')) chosen.projects.emplace_back(trim(project));
  }
  return chosen;
}

bool has_projects(const service::Session& session) {
  const store::Project* root = session.project_of("");
  return root == nullptr || !root->path.empty();
}

}  // namespace descry::api
