#include "indexer/previous_index.h"

#include <algorithm>
#include <random>

#include "base/error.h"

namespace descry::indexer {
namespace {

// Any other failure, such as a newer format, stops the update with the index untouched.
template <class Open>
auto unless_damaged(const Open& open) -> decltype(open()) {
  try {
    return open();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::damaged_index) throw;
    return {};
  }
}

}  // namespace

PreviousIndex::PreviousIndex(const store::DataDirectory& data) {
  if (data.has_index()) manifest_ = unless_damaged([&] { return data.read_manifest(); });
  if (manifest_.generation == 0) {
    std::random_device random;
    manifest_.key_seed = std::uniform_int_distribution<uint64_t>()(random);
    return;
  }
  catalog_ = unless_damaged([&] {
    auto catalog = data.open_catalog(manifest_.catalog);
    catalog->file().verify_all();
    return catalog;
  });
  is_whole_ = catalog_ != nullptr;
  for (const store::FileName& name : manifest_.segments) {
    segments_.push_back(unless_damaged([&] {
      auto segment = data.open_segment(name);
      return store::DataDirectory::is_sound(segment->file()) ? segment : nullptr;
    }));
    is_whole_ = is_whole_ && segments_.back() != nullptr;
  }
}

const store::Project* PreviousIndex::project(std::string_view name) const {
  if (!catalog_) return nullptr;
  const std::vector<store::Project>& projects = catalog_->projects();
  const auto found =
      std::partition_point(projects.begin(), projects.end(),
                           [name](const store::Project& project) { return project.name < name; });
  return found != projects.end() && found->name == name ? &*found : nullptr;
}

bool PreviousIndex::has_its_blob(const store::Document& document) const {
  return document.kind != store::DocumentKind::file || segments_.at(document.address.segment) != nullptr;
}

void PreviousIndex::for_each_document(const store::Project& project,
                                      const std::function<void(store::DocumentId)>& visit) const {
  const Range documents = catalog_->below(project.path);
  for (store::DocumentId id = documents.begin; id < documents.end; ++id) {
    count_documents_read(1);
    if (&catalog_->project(id) == &project && has_its_blob(catalog_->document(id))) visit(id);
  }
}

Entry PreviousIndex::entry(store::DocumentId id) const {
  return {{std::string(catalog_->path(id)), std::string(catalog_->note(id)),
           std::string(catalog_->language(id)), catalog_->document(id)}};
}

Hash128 PreviousIndex::key_of(store::BlobAddress address) const {
  return segments_[address.segment]->blob(address.blob).key;
}

void PreviousIndex::count_read(size_t bytes) const {
  constexpr size_t most_resident = size_t{32} << 20;
  if (bytes_read_.fetch_add(bytes, std::memory_order_relaxed) % most_resident + bytes < most_resident) return;
  if (catalog_) catalog_->file().release_pages();
  for (const auto& segment : segments_) {
    if (segment) segment->file().release_pages();
  }
}

void PreviousIndex::reuse_blobs(std::span<Entry> entries) const {
  if (!catalog_ || entries.empty()) return;
  count_documents_read(entries.size());
  store::DocumentId first = catalog_->lower_bound(entries.front().path);
  for (Entry& entry : entries) {
    const auto stamp = entry.object.empty() ? &store::Document::stamp : &store::Document::object_stamp;
    if (!entry.needs_reading || entry.record.*stamp == 0) continue;
    while (first < catalog_->size() && catalog_->path(first) < entry.path) ++first;
    for (store::DocumentId id = first;
         entry.needs_reading && id < catalog_->size() && catalog_->path(id) == entry.path; ++id) {
      const store::Document& known = catalog_->document(id);
      if (known.*stamp != entry.record.*stamp || known.kind != store::DocumentKind::file ||
          !has_its_blob(known))
        continue;
      entry.record.address = known.address;
      entry.record.size = known.size;
      entry.record.role = known.role;
      entry.language = catalog_->language(id);
      entry.note = catalog_->note(id);
      entry.needs_reading = false;
    }
  }
}

std::string_view PreviousIndex::note_of(store::BlobAddress address) const {
  if (!catalog_) return {};
  const std::span<const store::DocumentId> documents = catalog_->documents_of(address);
  return documents.empty() ? std::string_view() : catalog_->note(documents.front());
}

}  // namespace descry::indexer
