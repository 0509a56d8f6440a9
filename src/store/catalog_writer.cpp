#include "store/catalog_writer.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "base/parallel.h"
#include "base/unicode.h"
#include "store/key_lists_writer.h"
#include "store/trigrams.h"

namespace descry::store {
namespace {

constexpr size_t max_string_size = std::numeric_limits<uint16_t>::max();

// Returns the languages' names, by number.
std::vector<std::string_view> write_documents(CheckedFileWriter& file,
                                              const std::vector<NewDocument>& documents) {
  // By name: any order that depended on the files would show something of those that a user may not read.
  std::map<std::string_view, uint16_t> language_numbers;
  for (const NewDocument& document : documents) language_numbers.try_emplace(document.language);
  std::vector<std::string_view> languages;
  for (auto& [name, number] : language_numbers) {
    number = static_cast<uint16_t>(languages.size());
    languages.push_back(name);
  }
  uint32_t strings_size = 0;
  for (const NewDocument& document : documents) {
    Document record = document.record;
    record.language = language_numbers[document.language];
    record.strings_start = strings_size;
    record.path_size = static_cast<uint16_t>(std::min(document.path.size(), max_string_size));
    record.note_size = static_cast<uint16_t>(std::min(document.note.size(), max_string_size));
    strings_size += record.path_size + record.note_size;
    file.append(bytes_of(std::span(&record, 1)));
  }
  file.end_section();
  for (const NewDocument& document : documents) {
    file.append(std::string_view(document.path).substr(0, max_string_size));
    file.append(std::string_view(document.note).substr(0, max_string_size));
  }
  file.end_section();
  return languages;
}

void write_documents_of_blobs(CheckedFileWriter& file, const CatalogDraft& draft) {
  std::vector<uint32_t> segment_starts{0};
  for (const uint32_t blobs : draft.blobs_in_segment) segment_starts.push_back(segment_starts.back() + blobs);
  const auto for_each_file = [&](const auto& visit) {
    for (DocumentId id = 0; id < draft.documents.size(); ++id) {
      const Document& record = draft.documents[id].record;
      if (record.kind == DocumentKind::file)
        visit(id, segment_starts.at(record.address.segment) + record.address.blob);
    }
  };
  std::vector<uint32_t> starts(segment_starts.back() + 2);
  for_each_file([&](DocumentId, uint32_t blob) { ++starts.at(blob + 2); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<DocumentId> documents(starts.back());
  for_each_file([&](DocumentId id, uint32_t blob) { documents[starts[blob + 1]++] = id; });
  starts.pop_back();
  file.add_section(bytes_of(segment_starts));
  file.add_section(bytes_of(starts));
  file.add_section(bytes_of(documents));
}

void write_problems(CheckedFileWriter& file, const std::vector<NewDocument>& documents) {
  for (DocumentId id = 0; id < documents.size(); ++id) {
    if (!documents[id].note.empty() && documents[id].record.kind != DocumentKind::link) {
      file.append(bytes_of(std::span(&id, 1)));
    }
  }
  file.end_section();
}

void add_path_trigrams(const std::vector<NewDocument>& documents, KeyListsWriter& trigrams) {
  std::string folded;
  for (size_t id = 0; id < documents.size(); ++id) {
    const std::string_view previous = id % paths_per_group == 0 ? std::string_view() : documents[id - 1].path;
    add_trigrams(documents[id].path, shared_prefix_size(documents[id].path, previous), folded, trigrams);
    if ((id + 1) % paths_per_group == 0 || id + 1 == documents.size()) trigrams.end_item();
  }
}

std::string encode_tables(const CatalogDraft& draft, const std::vector<std::string_view>& languages) {
  std::string bytes;
  put_varint(bytes, draft.projects.size());
  for (const Project& project : draft.projects) {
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
  put_varint(bytes, draft.revision_sets.size());
  for (const RevisionSet& set : draft.revision_sets) {
    put_varint(bytes, set.project);
    put_varint(bytes, set.revisions.size());
    for (const uint32_t revision : set.revisions) put_varint(bytes, revision);
  }
  put_varint(bytes, languages.size());
  for (const std::string_view language : languages) put_string(bytes, language);
  return bytes;
}

}  // namespace

uint64_t write_catalog(const fs::path& path, const CatalogDraft& draft) {
  CheckedFileWriter file(path);
  std::vector<std::string_view> languages;
  KeyListsWriter trigrams;
  parallel_for(2, [&](size_t half) {
    if (half == 1) return add_path_trigrams(draft.documents, trigrams);
    languages = write_documents(file, draft.documents);
    write_documents_of_blobs(file, draft);
    write_problems(file, draft.documents);
  });
  trigrams.write(file);
  file.add_section(encode_tables(draft, languages));
  return file.commit();
}

}  // namespace descry::store
