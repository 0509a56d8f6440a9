#include "service/session.h"

#include <algorithm>

#include "service/files.h"
#include "service/settings.h"

namespace descry::service {

Session::Session(std::shared_ptr<const Settings> settings, std::shared_ptr<Cache<std::any>> tables,
                 const store::View& everything, Identity identity, const Cancellation& cancellation,
                 const store::DataDirectory& data, query::HistoryMatcher history)
    : settings_(std::move(settings)),
      tables_(std::move(tables)),
      identity_(std::move(identity)),
      view_(everything.of_projects([this](const store::Project& project) { return may_read(project.name); })),
      cancellation_(&cancellation),
      data_(&data),
      history_(std::move(history)) {}

const config::Config& Session::config() const { return settings_->config; }

const lang::Languages& Session::languages() const { return settings_->languages; }

bool Session::may_read(std::string_view project_name) const {
  return settings_->may_read(identity_, project_name);
}

store::View Session::view(const Selection& selection) const {
  store::View view = selection.revision.empty() ? view_ : view_.at_revision(selection.revision);
  if (selection.projects.empty() && selection.groups.empty()) return view;
  std::vector<std::string_view> names(selection.projects.begin(), selection.projects.end());
  std::sort(names.begin(), names.end());
  return view.of_projects([&](const store::Project& project) {
    const auto holds_it = [&](const std::string& group) {
      return settings_->is_in_group(project.name, group);
    };
    return std::binary_search(names.begin(), names.end(), project.name) ||
           std::any_of(selection.groups.begin(), selection.groups.end(), holds_it);
  });
}

std::vector<Group> Session::groups() const {
  std::vector<Group> groups;
  for (const config::ProjectGroup& group : config().access.project_groups) {
    std::vector<const store::Project*> projects = view({.groups = {group.name}}).projects();
    if (!projects.empty()) groups.push_back({group.name, group.parent, std::move(projects)});
  }
  return groups;
}

const store::Project* Session::project_of(std::string_view path) const {
  // Projects may nest, and the innermost decides, even if it is forbidden and an outer one is not.
  const std::string directory = normalize_path(path) + '/';
  const store::Project* innermost = nullptr;
  for (const store::Project& project : view_.catalog().projects()) {
    const size_t size = project.path.size();
    const bool holds_it = size == 0 || (directory.size() > size && directory[size] == '/' &&
                                        directory.starts_with(project.path));
    if (holds_it && (innermost == nullptr || size > innermost->path.size())) innermost = &project;
  }
  return innermost != nullptr && may_read(innermost->name) ? innermost : nullptr;
}

query::Search Session::search(const syntax::Query& query, const Selection& selection,
                              query::SearchOptions options) const {
  if (!options.history) options.history = history_;
  return {view(selection), query, languages(), *cancellation_, std::move(options)};
}

}  // namespace descry::service
