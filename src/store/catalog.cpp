#include "store/catalog.h"

namespace descry::store {
namespace {

// In the order in which write_catalog() ends them.
enum CatalogSection : uint8_t {
  documents_section,
  strings_section,
  segment_starts_section,
  blob_starts_section,
  blob_documents_section,
  problems_section,
  trigram_starts_section,
  trigram_lists_section,
  tables_section,
};

Project decode_project(Decoder& decoder) {
  Project project;
  project.name = decoder.string();
  project.path = decoder.string();
  project.indexed_at = static_cast<int64_t>(decoder.varint());
  project.problem = decoder.string();
  project.revisions.resize(decoder.count());
  for (Revision& revision : project.revisions) {
    revision.name = decoder.string();
    revision.commit = decoder.string();
    revision.time = static_cast<int64_t>(decoder.varint());
  }
  return project;
}

}  // namespace

Catalog::Catalog(const fs::path& path)
    : file_(path),
      documents_(file_.section(documents_section)),
      strings_(file_.section(strings_section)),
      segment_starts_(Records<uint32_t>(file_.section(segment_starts_section)).all()),
      blob_starts_(file_.section(blob_starts_section)),
      blob_documents_(file_.section(blob_documents_section)),
      with_problems_(file_.section(problems_section)),
      path_trigrams_(file_.section(trigram_starts_section), file_.section(trigram_lists_section),
                     (size() + paths_per_group - 1) / paths_per_group) {
  Decoder decoder(file_.section(tables_section).bytes());
  projects_.resize(decoder.count());
  for (Project& project : projects_) project = decode_project(decoder);
  revision_sets_.resize(decoder.count());
  for (RevisionSet& set : revision_sets_) {
    set.project = decoder.below(projects_.size());
    set.revisions.resize(decoder.count());
    for (uint32_t& revision : set.revisions)
      revision = decoder.below(projects_[set.project].revisions.size());
  }
  languages_.resize(decoder.count());
  for (std::string_view& language : languages_) language = decoder.string();
}

std::string_view Catalog::path(DocumentId id) const {
  const Document& record = documents_[id];
  return strings_.bytes(record.strings_start, record.path_size);
}

std::string_view Catalog::note(DocumentId id) const {
  const Document& record = documents_[id];
  return strings_.bytes(uint64_t{record.strings_start} + record.path_size, record.note_size);
}

DocumentId Catalog::lower_bound(std::string_view wanted) const {
  DocumentId low = 0;
  for (DocumentId high = size(); low < high;) {
    const DocumentId middle = low + (high - low) / 2;
    if (path(middle) < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Range Catalog::below(std::string_view directory) const {
  if (directory.empty()) return {0, size()};
  constexpr char after_slash = '/' + 1;
  return {lower_bound(std::string(directory) + '/'), lower_bound(std::string(directory) + after_slash)};
}

std::span<const DocumentId> Catalog::documents_of(BlobAddress address) const {
  if (address.segment >= segment_starts_.size()) throw_malformed();
  const auto bounds = blob_starts_.slice(uint64_t{segment_starts_[address.segment]} + address.blob, 2);
  return blob_documents_.slice(bounds[0], bounds[1] - bounds[0]);
}

void Catalog::add_documents_of(BlobAddress address, Bitset& documents) const {
  for (const DocumentId id : documents_of(address)) {
    if (id >= documents.size()) throw_malformed();
    documents.set(id);
  }
}

}  // namespace descry::store
