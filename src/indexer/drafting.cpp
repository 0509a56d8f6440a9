#include "indexer/drafting.h"

#include <algorithm>
#include <ctime>
#include <map>

namespace descry::indexer {
namespace {

bool has_same_content(const Entry& left, const Entry& right) {
  return left.record.kind == right.record.kind && left.record.address == right.record.address &&
         left.note == right.note && left.record.size == right.record.size;
}

// Numbers one project's revision sets in the catalog, each once.
class SetNumbers {
 public:
  SetNumbers(const ProjectListing& listing, CatalogDraft& draft)
      : local_sets_(listing.revision_sets),
        draft_(draft),
        project_(static_cast<uint32_t>(draft.projects.size())),
        by_local_(local_sets_.size()) {}

  uint32_t of(uint32_t local) {
    if (!by_local_[local]) by_local_[local] = number(local_sets_[local]);
    return *by_local_[local];
  }

  uint32_t of_union(uint32_t numbered, uint32_t local) {
    const auto [known, is_new] = unions_.try_emplace({numbered, local});
    if (is_new) {
      const std::vector<uint32_t>& left = draft_.revision_sets[numbered].revisions;
      std::vector<uint32_t> both;
      std::set_union(left.begin(), left.end(), local_sets_[local].begin(), local_sets_[local].end(),
                     std::back_inserter(both));
      known->second = number(both);
    }
    return known->second;
  }

 private:
  uint32_t number(const std::vector<uint32_t>& revisions) {
    const auto [known, is_new] = numbers_.try_emplace(revisions, draft_.revision_sets.size());
    if (is_new) draft_.revision_sets.push_back({project_, revisions});
    return known->second;
  }

  const std::vector<std::vector<uint32_t>>& local_sets_;
  CatalogDraft& draft_;
  uint32_t project_;
  std::vector<std::optional<uint32_t>> by_local_;
  std::map<std::vector<uint32_t>, uint32_t> numbers_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> unions_;
};

// Tells whether a project's documents, as they come, are those of the previous index.
class Comparison {
 public:
  Comparison(const store::Project& project, const PreviousIndex& previous)
      : previous_(previous), before_(previous.project(project.name)) {
    is_same_ = previous.is_whole() && before_ != nullptr && before_->revisions == project.revisions;
    if (is_same_) rest_ = previous.catalog()->below(before_->path);
  }

  void see(const Entry& document, const std::vector<uint32_t>& revisions) {
    is_same_ = is_same_ && find_next();
    if (!is_same_) return;
    previous_.count_documents_read(1);
    const store::Catalog& catalog = *previous_.catalog();
    const store::DocumentId id = rest_.begin++;
    const store::Document& now = document.record;
    const store::Document& then = catalog.document(id);
    is_same_ = document.path == catalog.path(id) && document.note == catalog.note(id) &&
               now.stamp == then.stamp && now.object_stamp == then.object_stamp &&
               now.modified == then.modified && now.address == then.address && now.kind == then.kind &&
               now.size == then.size && revisions == catalog.revision_set(id).revisions;
  }

  // The project as it was, if all of it has been seen again.
  const store::Project* unchanged() { return is_same_ && !find_next() ? before_ : nullptr; }

 private:
  bool find_next() {
    while (rest_.size() > 0 && &previous_.catalog()->project(rest_.begin) != before_) ++rest_.begin;
    return rest_.size() > 0;
  }

  const PreviousIndex& previous_;
  const store::Project* before_;
  Range rest_;
  bool is_same_ = false;
};

// Takes all projects' entries in order of path.
class Drafter {
 public:
  Drafter(const ScanContext& context, const store::DocumentVisitor& observe, CatalogDraft& draft)
      : previous_(context.previous), observe_(observe), draft_(draft), writer_(context.scratch) {}

  void add_project(const ProjectListing& listing) {
    sets_.emplace_back(listing, draft_);
    comparisons_.emplace_back(draft_.projects.emplace_back(listing.project), previous_);
  }

  void add(size_t project, const Entry& entry) {
    if (!versions().empty() && (project != project_ || entry.path != versions().front().path)) end_path();
    project_ = project;
    SetNumbers& sets = sets_[project];
    for (Entry& twin : versions()) {
      if (!has_same_content(twin, entry)) continue;
      twin.record.revision_set = sets.of_union(twin.record.revision_set, entry.record.revision_set);
      twin.record.object_stamp = entry.record.object_stamp;
      return;
    }
    if (++version_count_ > version_room_.size()) version_room_.emplace_back();
    versions().back() = entry;
    versions().back().record.revision_set = sets.of(entry.record.revision_set);
  }

  // Returns whether any project's documents have changed.
  bool finish() {
    end_path();
    draft_.documents = writer_.finish();
    bool changed = false;
    for (size_t project = 0; project < comparisons_.size(); ++project) {
      const store::Project* before = comparisons_[project].unchanged();
      draft_.projects[project].indexed_at = before != nullptr ? before->indexed_at : std::time(nullptr);
      changed = changed || before == nullptr;
    }
    return changed;
  }

 private:
  std::span<Entry> versions() { return std::span(version_room_).first(version_count_); }

  const std::vector<uint32_t>& revisions_of(const Entry& document) const {
    return draft_.revision_sets[document.record.revision_set].revisions;
  }

  void end_path() {
    // The versions of one path stand in the order of their revisions, however they were found.
    std::sort(versions().begin(), versions().end(), [&](const Entry& left, const Entry& right) {
      return revisions_of(left) < revisions_of(right);
    });
    for (const Entry& document : versions()) {
      comparisons_[project_].see(document, revisions_of(document));
      observe_(document);
      writer_.add(document);
    }
    version_count_ = 0;
  }

  const PreviousIndex& previous_;
  const store::DocumentVisitor& observe_;
  CatalogDraft& draft_;
  EntryWriter writer_;
  std::vector<SetNumbers> sets_;
  std::vector<Comparison> comparisons_;
  size_t project_ = 0;
  std::vector<Entry> version_room_;  // Never shrinks, so that its strings keep their capacity.
  size_t version_count_ = 0;
};

}  // namespace

bool draft_catalog(std::vector<ProjectListing> listings, const ScanContext& context,
                   const store::DocumentVisitor& observe, CatalogDraft& draft) {
  std::sort(listings.begin(), listings.end(),
            [](const auto& left, const auto& right) { return left.project.name < right.project.name; });
  Drafter drafter(context, observe, draft);
  std::vector<EntryList> lists;
  for (ProjectListing& listing : listings) {
    drafter.add_project(listing);
    lists.push_back(std::move(listing.entries));
  }
  merge_by_path(context.scratch, lists,
                [&](size_t project, const Entry& entry) { drafter.add(project, entry); });
  return drafter.finish() || !context.previous.is_whole() ||
         draft.projects != context.previous.catalog()->projects();
}

}  // namespace descry::indexer
