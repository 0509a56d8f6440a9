#include "suggest/scope.h"

#include <set>

namespace descry::suggest {

Scope::Scope(const service::Session& session, const service::Selection& selection)
    : view_(session.view(selection)) {
  if (!view_.is_at_one_revision()) view_ = view_.at_revision("");
}

void FileTally::add(const store::Catalog& catalog, store::DocumentId document) {
  ++files_;
  const uint32_t project = catalog.revision_set(document).project;
  if (projects_.empty() || projects_.back() != project) projects_.push_back(project);
}

std::vector<std::string> FileTally::projects(const store::Catalog& catalog) const {
  std::vector<std::string> names;
  for (const uint32_t project : std::set(projects_.begin(), projects_.end())) {
    names.push_back(catalog.projects()[project].name);
  }
  return names;
}

}  // namespace descry::suggest
