#include "store/catalog_writer.h"

#include <limits>
#include <map>
#include <numeric>
#include <optional>

#include "base/error.h"
#include "base/parallel.h"
#include "base/unicode.h"
#include "store/key_lists_writer.h"
#include "store/trigrams.h"

namespace descry::store {
namespace {

constexpr size_t max_string_size = std::numeric_limits<uint16_t>::max();

// By name: any order that depended on the files would show something of those that a user may not read.
using LanguageNumbers = std::map<std::string, uint16_t>;

std::string_view stored_part(std::string_view text) { return text.substr(0, max_string_size); }

// Writes the sections before the trigrams, in three passes over the documents.
class DocumentWriter {
 public:
  DocumentWriter(CheckedFileWriter& file, const NewCatalog& catalog)
      : file_(file), catalog_(catalog), segment_numbers_(catalog.blobs_in_segment.size()) {}

  void write() {
    survey();
    write_records();
    write_strings();
    file_.add_section(bytes_of(segment_starts_));
    file_.add_section(bytes_of(std::span(blob_starts_).first(blob_starts_.size() - 1)));
    file_.add_section(bytes_of(blob_documents_));
    file_.add_section(bytes_of(with_problems_));
  }

  const std::vector<uint32_t>& segments() const { return segments_; }
  const LanguageNumbers& languages() const { return languages_; }

 private:
  BlobAddress renumbered(BlobAddress address) {
    std::optional<uint32_t>& number = segment_numbers_.at(address.segment);
    if (!number) {
      number = segments_.size();
      segments_.push_back(address.segment);
      segment_starts_.push_back(segment_starts_.back() + catalog_.blobs_in_segment[address.segment]);
      blob_starts_.resize(segment_starts_.back() + 2);
    }
    return {*number, address.blob};
  }

  size_t place_of(BlobAddress address) const {
    return size_t{segment_starts_[address.segment]} + address.blob;
  }

  void survey() {
    uint64_t strings_size = 0;
    catalog_.for_each_document([&](const NewDocument& document) {
      languages_.try_emplace(document.language);
      strings_size += stored_part(document.path).size() + stored_part(document.note).size();
      if (document.record.kind != DocumentKind::file) return;
      const size_t place = place_of(renumbered(document.record.address));
      ++blob_starts_.at(place + 2);
    });
    if (strings_size > std::numeric_limits<uint32_t>::max())
      throw Error(ErrorKind::limit_exceeded, "the files' paths take more than the limit of 4 GiB");
    uint16_t next = 0;
    for (auto& [name, number] : languages_) number = next++;
    std::partial_sum(blob_starts_.begin(), blob_starts_.end(), blob_starts_.begin());
    blob_documents_.resize(blob_starts_.back());
  }

  void write_records() {
    DocumentId id = 0;
    uint32_t strings_size = 0;
    catalog_.for_each_document([&](const NewDocument& document) {
      Document record = document.record;
      record.language = languages_[document.language];
      record.strings_start = strings_size;
      record.path_size = static_cast<uint16_t>(stored_part(document.path).size());
      record.note_size = static_cast<uint16_t>(stored_part(document.note).size());
      strings_size += record.path_size + record.note_size;
      if (record.kind == DocumentKind::file) {
        record.address = renumbered(record.address);
        blob_documents_[blob_starts_[place_of(record.address) + 1]++] = id;
      }
      if (!document.note.empty() && record.kind != DocumentKind::link) with_problems_.push_back(id);
      file_.append(bytes_of(std::span(&record, 1)));
      ++id;
    });
    file_.end_section();
  }

  void write_strings() {
    catalog_.for_each_document([&](const NewDocument& document) {
      file_.append(stored_part(document.path));
      file_.append(stored_part(document.note));
    });
    file_.end_section();
  }

  CheckedFileWriter& file_;
  const NewCatalog& catalog_;
  LanguageNumbers languages_;
  std::vector<std::optional<uint32_t>> segment_numbers_;
  std::vector<uint32_t> segments_;
  std::vector<uint32_t> segment_starts_{0};
  // A blob's count goes two places after its own, so that summing and then filling leave its start there.
  std::vector<uint32_t> blob_starts_{0, 0};
  std::vector<DocumentId> blob_documents_;
  std::vector<DocumentId> with_problems_;
};

void add_path_trigrams(const NewCatalog& catalog, KeyListsWriter& trigrams) {
  std::string folded;
  std::string previous;
  size_t count = 0;
  catalog.for_each_document([&](const NewDocument& document) {
    add_trigrams(document.path, shared_prefix_size(document.path, previous), folded, trigrams);
    previous = document.path;
    if (++count % paths_per_group != 0) return;
    trigrams.end_item();
    previous.clear();
  });
  if (count % paths_per_group != 0) trigrams.end_item();
}

std::string encode_tables(const NewCatalog& catalog, const LanguageNumbers& languages) {
  std::string bytes;
  put_varint(bytes, catalog.projects.size());
  for (const Project& project : catalog.projects) {
    put_string(bytes, project.name);
    put_string(bytes, project.path);
    put_varint(bytes, project.indexed_at);
    put_string(bytes, project.problem);
    put_varint(bytes, project.revisions.size());
    for (const Revision& revision : project.revisions) {
      put_string(bytes, revision.name);
      put_string(bytes, revision.commit);
      put_varint(bytes, revision.time);
    }
  }
  put_varint(bytes, catalog.revision_sets.size());
  for (const RevisionSet& set : catalog.revision_sets) {
    put_varint(bytes, set.project);
    put_varint(bytes, set.revisions.size());
    for (const uint32_t revision : set.revisions) put_varint(bytes, revision);
  }
  put_varint(bytes, languages.size());
  for (const auto& [name, number] : languages) put_string(bytes, name);
  return bytes;
}

}  // namespace

WrittenCatalog write_catalog(const fs::path& path, const NewCatalog& catalog) {
  CheckedFileWriter file(path);
  DocumentWriter documents(file, catalog);
  KeyListsWriter trigrams;
  parallel_for(2, [&](size_t half) { half == 0 ? documents.write() : add_path_trigrams(catalog, trigrams); });
  trigrams.write(file);
  file.add_section(encode_tables(catalog, documents.languages()));
  return {file.commit(), documents.segments()};
}

}  // namespace descry::store
