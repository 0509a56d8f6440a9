// What the API can ask of the process that keeps the index. Each is called from many threads.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace descry::api {

struct Upkeep {
  // These return when the work is done, and throw if it failed.

  // Fetches and indexes the projects, also withdrawn ones; with none, all but the withdrawn ones.
  std::function<void(const std::vector<std::string>& projects)> update;
  // Takes a project out of the index, and keeps it out until update() names it.
  std::function<void(const std::string& project)> withdraw;
  // Takes a project out of the index until the next update, whatever starts that.
  std::function<void(const std::string& project)> clear;
  std::function<void()> reload_configuration;

  // Starts an update of the projects that are cloned from one of these URLs, and returns at once.
  std::function<void(const std::vector<std::string>& urls)> note_push;
};

}  // namespace descry::api
