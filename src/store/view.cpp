#include "store/view.h"

#include <algorithm>

namespace descry::store {

View::View(std::shared_ptr<const Snapshot> snapshot)
    : snapshot_(std::move(snapshot)),
      projects_(Bitset::full(catalog().projects().size())),
      revision_sets_(Bitset::full(catalog().revision_sets().size())) {}

View View::narrowed(const std::function<bool(const RevisionSet&)>& keep) const {
  View view = *this;
  revision_sets_.for_each([&](uint32_t set) {
    if (keep(catalog().revision_sets()[set])) return;
    view.revision_sets_.reset(set);
    view.is_whole_ = false;
  });
  return view;
}

View View::of_projects(const std::function<bool(const Project&)>& keep) const {
  Bitset kept(projects_.size());
  projects_.for_each([&](uint32_t project) {
    if (keep(catalog().projects()[project])) kept.set(project);
  });
  View view = narrowed([&](const RevisionSet& set) { return kept.test(set.project); });
  view.projects_ = std::move(kept);
  return view;
}

View View::at_revision(std::string_view name) const {
  std::vector<uint32_t> wanted(projects_.size());
  if (!name.empty()) {
    projects_.for_each([&](uint32_t project) {
      const std::vector<Revision>& revisions = catalog().projects()[project].revisions;
      const auto has_name = [name](const Revision& revision) { return revision.name == name; };
      wanted[project] = std::find_if(revisions.begin(), revisions.end(), has_name) - revisions.begin();
    });
  }
  View view = narrowed([&](const RevisionSet& set) {
    return std::binary_search(set.revisions.begin(), set.revisions.end(), wanted[set.project]);
  });
  view.is_at_one_revision_ = true;
  return view;
}

std::vector<const Project*> View::projects() const {
  std::vector<const Project*> projects;
  projects_.for_each([&](uint32_t project) { projects.push_back(&catalog().projects()[project]); });
  return projects;
}

bool View::contains_block(uint32_t segment, BlockId block) const {
  const auto documents = catalog().documents_of({segment, snapshot_->segment(segment).blob_of(block)});
  return std::any_of(documents.begin(), documents.end(), [this](DocumentId id) { return contains(id); });
}

std::optional<DocumentId> View::find(std::string_view path) const {
  for (DocumentId id = catalog().lower_bound(path); id < catalog().size() && catalog().path(id) == path;
       ++id) {
    if (contains(id)) return id;
  }
  return std::nullopt;
}

}  // namespace descry::store
