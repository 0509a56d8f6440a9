#include "html/links.h"

#include <algorithm>

namespace descry::html {

std::string Links::to(std::string_view route, http::Pairs parameters) const {
  const auto is_revision = [](const auto& parameter) { return parameter.first == "r"; };
  if (std::none_of(parameters.begin(), parameters.end(), is_revision))
    parameters.emplace_back("r", revision_);
  std::erase_if(parameters, [](const auto& parameter) { return parameter.second.empty(); });
  std::string url = base_ + '/';
  url += route;
  if (!parameters.empty()) url += '?' + http::encode_parameters(parameters);
  return url;
}

std::string Links::to_path(std::string_view route, std::string_view path, http::Pairs parameters) const {
  return to(std::string(route) + '/' + http::encode_path(path), std::move(parameters));
}

std::string Links::file(std::string_view path, uint32_t line) const {
  std::string url = to_path("xref", path);
  if (line != 0) url += '#' + std::to_string(line);
  return url;
}

std::string Links::directory(std::string_view path) const {
  return path.empty() ? to("xref/") : to_path("xref", std::string(path) + '/');
}

http::Pairs with_parameter(http::Pairs parameters, std::string_view name, std::string_view value) {
  std::erase_if(parameters, [&](const auto& parameter) { return parameter.first == name; });
  if (!value.empty()) parameters.emplace_back(name, value);
  return parameters;
}

}  // namespace descry::html
