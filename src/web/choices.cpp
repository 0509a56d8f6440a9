#include "web/choices.h"

#include <fmt/core.h>

#include <algorithm>

namespace descry::web {
namespace {

constexpr std::string_view projects_cookie = "OpenGrokProject";
constexpr std::string_view order_cookie = "OpenGrokSorting";
constexpr size_t largest_cookie = 3000;  // Browsers drop one of more than 4,096 bytes.

std::vector<std::string> permitted_names(const Visit& visit, const service::Selection& selection) {
  std::vector<std::string> names;
  if (selection.projects.empty() && selection.groups.empty()) return names;
  for (const store::Project* project :
       visit.session.view({selection.projects, selection.groups}).projects()) {
    names.push_back(project->name);
  }
  return names;
}

// In OpenGrok's addresses, naming no project means the remembered ones. In descry's own it means all.
bool leaves_projects_open(const http::Request& request) {
  const bool is_own =
      request.has_parameter("q") || request.header("referer").starts_with(request.origin + '/');
  return !is_own && request.parameter("nn") != "0" && request.parameter("searchall") != "true" &&
         request.parameter("project").empty() && request.parameter("group").empty();
}

void set_cookie(const Visit& visit, std::string_view name, std::string_view value, http::Response& response) {
  std::string encoded = http::encode_component(value);
  if (encoded.size() > largest_cookie) encoded.clear();
  if (visit.request.cookie(name) == value) return;
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path={}/; SameSite=Lax", name, encoded, visit.links.base()));
}

}  // namespace

std::vector<std::string> recalled_projects(const Visit& visit) {
  service::Selection selection;
  const std::string names = visit.request.cookie(projects_cookie);
  for (const std::string_view name : split(names, ',')) {
    selection.projects.emplace_back(name);
    // Java writes a space as "+".
    std::string& spaced = selection.projects.emplace_back(name);
    std::replace(spaced.begin(), spaced.end(), '+', ' ');
  }
  return permitted_names(visit, selection);
}

std::string recalled_order(const Visit& visit) {
  std::string order = visit.request.cookie(order_cookie);
  return order == "fullpath" || order == "lastmodtime" ? std::move(order) : "";
}

std::optional<std::string> search_with_recalled_choices(const Visit& visit) {
  const http::Request& request = visit.request;
  if (html::is_part(request)) return std::nullopt;
  http::Pairs added;
  if (leaves_projects_open(request)) {
    for (std::string& name : recalled_projects(visit)) added.emplace_back("project", std::move(name));
  }
  if (request.parameter("sort").empty() && !recalled_order(visit).empty()) {
    added.emplace_back("sort", recalled_order(visit));
  }
  if (added.empty()) return std::nullopt;
  http::Pairs parameters = request.parameters;
  parameters.insert(parameters.end(), added.begin(), added.end());
  return visit.links.to("search", std::move(parameters));
}

void remember_choices(const Visit& visit, http::Response& response) {
  std::string names;
  for (const std::string& name : permitted_names(visit, visit.selection())) {
    names.append(names.empty() ? "" : ",").append(name);
  }
  set_cookie(visit, projects_cookie, names, response);
  if (const std::string_view order = visit.request.parameter("sort"); !order.empty()) {
    set_cookie(visit, order_cookie, order, response);
  }
}

}  // namespace descry::web
