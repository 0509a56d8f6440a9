#include "indexer/drafting.h"

#include <algorithm>
#include <ctime>
#include <map>

namespace descry::indexer {
namespace {

using store::NewDocument;

bool has_same_content(const NewDocument& left, const NewDocument& right) {
  return left.record.kind == right.record.kind && left.record.address == right.record.address &&
         left.note == right.note && left.record.size == right.record.size;
}

// Numbers one project's revision sets in the catalog, each once.
class SetNumbers {
 public:
  SetNumbers(const ProjectListing& listing, store::CatalogDraft& draft)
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
  store::CatalogDraft& draft_;
  uint32_t project_;
  std::vector<std::optional<uint32_t>> by_local_;
  std::map<std::vector<uint32_t>, uint32_t> numbers_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> unions_;
};

void add_documents(ProjectListing& listing, store::CatalogDraft& draft) {
  SetNumbers sets(listing, draft);
  std::vector<NewDocument>& documents = draft.documents;
  size_t same_path = documents.size();
  for (Entry& entry : listing.entries) {
    if (entry.is_gone) continue;
    if (same_path < documents.size() && documents[same_path].path != entry.path) same_path = documents.size();
    const auto twin = std::find_if(documents.begin() + static_cast<ptrdiff_t>(same_path), documents.end(),
                                   [&](const NewDocument& other) { return has_same_content(other, entry); });
    if (twin != documents.end()) {
      twin->record.revision_set = sets.of_union(twin->record.revision_set, entry.record.revision_set);
      twin->record.object_stamp = entry.record.object_stamp;
    } else {
      entry.record.revision_set = sets.of(entry.record.revision_set);
      documents.push_back(std::move(static_cast<NewDocument&>(entry)));
    }
  }
  listing.entries = std::vector<Entry>();
}

bool is_unchanged(std::span<const NewDocument> documents, const store::CatalogDraft& draft,
                  const store::Project& before, const PreviousIndex& previous) {
  const store::Catalog& catalog = *previous.catalog();
  size_t seen = 0;
  bool is_same = previous.is_whole();
  previous.for_each_document(before, [&](store::DocumentId id) {
    is_same = is_same && seen < documents.size();
    if (!is_same) return;
    const NewDocument& document = documents[seen++];
    const store::Document& now = document.record;
    const store::Document& then = catalog.document(id);
    is_same = document.path == catalog.path(id) && document.note == catalog.note(id) &&
              now.stamp == then.stamp && now.object_stamp == then.object_stamp &&
              now.modified == then.modified && now.address == then.address && now.kind == then.kind &&
              now.size == then.size &&
              draft.revision_sets[now.revision_set].revisions == catalog.revision_set(id).revisions;
  });
  return is_same && seen == documents.size();
}

}  // namespace

bool draft_catalog(std::vector<ProjectListing> listings, const PreviousIndex& previous,
                   store::CatalogDraft& draft) {
  std::sort(listings.begin(), listings.end(),
            [](const auto& left, const auto& right) { return left.project.name < right.project.name; });
  size_t total = 0;
  for (const ProjectListing& listing : listings) total += listing.entries.size();
  draft.documents.reserve(total);
  // The versions of one path stand in the order of their revisions, however they were found.
  const auto precedes = [&](const NewDocument& left, const NewDocument& right) {
    const int order = left.path.compare(right.path);
    return order != 0 ? order < 0
                      : draft.revision_sets[left.record.revision_set] <
                            draft.revision_sets[right.record.revision_set];
  };
  const auto put_in_order = [&](std::span<NewDocument> documents) {
    if (!std::is_sorted(documents.begin(), documents.end(), precedes))
      std::sort(documents.begin(), documents.end(), precedes);
  };

  bool changed = !previous.is_whole();
  for (ProjectListing& listing : listings) {
    const size_t first = draft.documents.size();
    add_documents(listing, draft);
    const std::span<NewDocument> documents = std::span(draft.documents).subspan(first);
    put_in_order(documents);
    store::Project& project = draft.projects.emplace_back(std::move(listing.project));
    const store::Project* before = previous.project(project.name);
    const bool is_as_before = before != nullptr && before->revisions == project.revisions &&
                              is_unchanged(documents, draft, *before, previous);
    project.indexed_at = is_as_before ? before->indexed_at : std::time(nullptr);
    changed = changed || !is_as_before;
  }
  if (listings.size() > 1) put_in_order(draft.documents);
  return changed || draft.projects != previous.catalog()->projects();
}

}  // namespace descry::indexer
