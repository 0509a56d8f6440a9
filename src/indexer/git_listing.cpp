#include "indexer/git_listing.h"

#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "vcs/git_plumbing.h"

namespace descry::indexer {
namespace {

// Sets of revisions that grow one revision at a time, each sharing the set that it grew from.
class GrowingSets {
 public:
  static constexpr uint32_t empty = 0;

  uint32_t with(uint32_t set, uint32_t revision) {
    if (links_[set].next_revision != revision) {
      links_[set].next_revision = revision;
      links_[set].next = static_cast<uint32_t>(links_.size());
      links_.push_back({set, revision});
    }
    return links_[set].next;
  }

  std::vector<uint32_t> members(uint32_t set) const {
    std::vector<uint32_t> revisions;
    for (; set != empty; set = links_[set].parent) revisions.push_back(links_[set].revision);
    std::sort(revisions.begin(), revisions.end());
    return revisions;
  }

 private:
  struct Link {
    uint32_t parent = 0;
    uint32_t revision = 0;
    uint32_t next_revision = ~uint32_t{0};  // The latest growth, which the next file most likely repeats.
    uint32_t next = 0;
  };
  std::vector<Link> links_{1};
};

// The default first, then the newest.
std::vector<store::Revision> chosen_revisions(const ProjectSource& source) {
  std::vector<store::Revision> revisions;
  std::set<std::string> names;
  const auto add = [&](const vcs::Reference& reference) {
    if (names.insert(reference.name).second)
      revisions.push_back({reference.name, reference.commit, reference.time});
  };
  if (const auto head = source.has_files_on_disk() ? std::nullopt : vcs::default_branch(*source.repository))
    add(*head);
  std::vector<vcs::Reference> references = vcs::list_references(*source.repository);
  std::stable_sort(references.begin(), references.end(),
                   [](const auto& left, const auto& right) { return left.time > right.time; });
  for (const vcs::Reference& reference : references) {
    const auto names_it = [&](const std::string& glob) {
      return fnmatch(glob.c_str(), reference.name.c_str(), 0) == 0;
    };
    if (std::any_of(source.settings.revisions.begin(), source.settings.revisions.end(), names_it))
      add(reference);
  }
  return revisions;
}

class RevisionMerger {
 public:
  explicit RevisionMerger(const ProjectSource& source) : source_(source) {}

  // Takes over the revisions whose commits the previous index has, and returns the others.
  std::vector<uint32_t> take_over(const std::vector<store::Revision>& revisions, const store::Project* before,
                                  const PreviousIndex& previous) {
    std::vector<uint32_t> unknown;
    std::vector<std::vector<uint32_t>> successors(before == nullptr ? 0 : before->revisions.size());
    std::map<std::string_view, size_t> commits;
    for (size_t old = 0; old < successors.size(); ++old) commits.emplace(before->revisions[old].commit, old);
    for (uint32_t number = 0; number < revisions.size(); ++number) {
      if (revisions[number].commit.empty()) continue;
      const auto known = commits.find(revisions[number].commit);
      (known == commits.end() ? unknown : successors[known->second]).push_back(number);
    }
    if (before == nullptr) return unknown;

    std::map<uint32_t, uint32_t> new_sets;
    previous.for_each_document(*before, [&](store::DocumentId id) {
      const auto [set, is_new] =
          new_sets.try_emplace(previous.catalog()->document(id).revision_set, GrowingSets::empty);
      for (const uint32_t old :
           is_new ? std::span(previous.catalog()->revision_set(id).revisions) : std::span<const uint32_t>()) {
        for (const uint32_t number : successors[old]) set->second = sets_.with(set->second, number);
      }
      if (set->second == GrowingSets::empty) return;
      Entry& entry = entries_.emplace_back(previous.entry(id));
      entry.record.stamp = 0;
      entry.record.revision_set = set->second;
    });
    return unknown;
  }

  void add(std::vector<vcs::TreeEntry> tree, uint32_t revision) {
    std::vector<Entry> added;
    auto same_path = entries_.begin();
    for (vcs::TreeEntry& file : tree) {
      if (file.mode == vcs::TreeEntry::Mode::submodule) continue;
      const std::string path = join_path(source_.settings.path, file.path);
      const bool is_link = file.mode == vcs::TreeEntry::Mode::symbolic_link;
      const uint64_t stamp = hash64(file.object, source_.fingerprint + (is_link ? 1 : 0)) | 1;
      while (same_path != entries_.end() && same_path->path < path) ++same_path;
      auto known = same_path;
      while (known != entries_.end() && known->path == path && known->record.object_stamp != stamp) ++known;
      if (known != entries_.end() && known->path == path) {
        known->record.revision_set = sets_.with(known->record.revision_set, revision);
      } else if (is_selected(file.path, path)) {
        Entry& entry = added.emplace_back();
        entry.path = path;
        entry.object = std::move(file.object);
        entry.record.object_stamp = stamp;
        entry.record.revision_set = sets_.with(GrowingSets::empty, revision);
        entry.expect_file(file.size);
        if (is_link && entry.needs_reading) entry.record.kind = store::DocumentKind::link;
      }
    }
    const auto known_count = static_cast<ptrdiff_t>(entries_.size());
    std::move(added.begin(), added.end(), std::back_inserter(entries_));
    std::inplace_merge(entries_.begin(), entries_.begin() + known_count, entries_.end(),
                       [](const Entry& left, const Entry& right) { return left.path < right.path; });
  }

  // A file's date is that of the oldest revision that has it.
  EntryList finish(ProjectListing& listing, const ScanContext& context) {
    struct Numbered {
      uint32_t set;
      int64_t oldest;
    };
    std::map<uint32_t, Numbered> numbered;
    context.previous.reuse_blobs(entries_);
    EntryWriter writer(context.scratch);
    for (Entry& entry : entries_) {
      const auto [known, is_new] =
          numbered.try_emplace(entry.record.revision_set,
                               Numbered{static_cast<uint32_t>(listing.revision_sets.size()), INT64_MAX});
      if (is_new) {
        for (const uint32_t revision :
             listing.revision_sets.emplace_back(sets_.members(entry.record.revision_set))) {
          known->second.oldest = std::min(known->second.oldest, listing.project.revisions[revision].time);
        }
      }
      entry.record.revision_set = known->second.set;
      entry.record.modified = known->second.oldest;
      writer.add(entry);
    }
    return writer.finish();
  }

 private:
  bool is_selected(std::string_view inner_path, std::string_view path) const {
    const auto holds_it = [path](const std::string& inner) { return is_within(path, inner); };
    return vcs::is_plain_path(inner_path) && source_.selection.takes_with_parents(path) &&
           std::none_of(source_.inner_projects.begin(), source_.inner_projects.end(), holds_it);
  }

  const ProjectSource& source_;
  GrowingSets sets_;
  std::vector<Entry> entries_;
};

}  // namespace

EntryList add_git_revisions(const ProjectSource& source, const store::Project* before,
                            const ScanContext& context, ProjectListing& listing) {
  const PreviousIndex& previous = context.previous;
  std::vector<store::Revision>& revisions = listing.project.revisions;
  for (store::Revision& revision : chosen_revisions(source)) revisions.push_back(std::move(revision));

  // What must be read again needs its object's name, which only a fresh listing has.
  bool is_reusable = before != nullptr && previous.is_whole() && context.settings_are_unchanged;
  if (is_reusable) {
    for (const store::DocumentId id : previous.catalog()->with_problems()) {
      const bool is_from_git =
          &previous.catalog()->project(id) == before &&
          !before->revisions[previous.catalog()->revision_set(id).revisions.back()].commit.empty();
      if (is_from_git && previous.catalog()->document(id).object_stamp == 0) is_reusable = false;
    }
  }
  RevisionMerger merger(source);
  const std::vector<uint32_t> unknown = merger.take_over(revisions, is_reusable ? before : nullptr, previous);
  std::vector<std::vector<vcs::TreeEntry>> trees(std::min<size_t>(core_count(), 4) + 1);
  const auto list = [&](size_t at) {
    trees[at % trees.size()] = vcs::list_tree(*source.repository, revisions[unknown[at]].commit);
  };
  parallel_in_order(unknown.size(), trees.size(), list, [&](size_t at) {
    context.cancellation.check();
    merger.add(std::move(trees[at % trees.size()]), unknown[at]);
    return true;
  });
  return merger.finish(listing, context);
}

}  // namespace descry::indexer
