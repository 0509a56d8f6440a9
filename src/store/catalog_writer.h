#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/catalog.h"

namespace descry::store {

struct NewDocument {
  std::string path;
  std::string note;
  std::string_view language;
  Document record;  // Without the fields that locate the strings above.
};

struct CatalogDraft {
  std::vector<Project> projects;  // By name.
  std::vector<RevisionSet> revision_sets;
  std::vector<NewDocument> documents;  // By path.
  std::vector<uint32_t> blobs_in_segment;
};

// Returns the file's identity.
uint64_t write_catalog(const fs::path& path, const CatalogDraft& draft);

}  // namespace descry::store
