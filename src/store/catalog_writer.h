// Writes a catalog from documents that need not fit in memory.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "store/catalog.h"

namespace descry::store {

struct NewDocument {
  std::string path;
  std::string note;
  std::string language;
  Document record;  // Without the fields that locate the strings above.
};

using DocumentVisitor = std::function<void(const NewDocument&)>;

struct NewCatalog {
  const std::vector<Project>& projects;  // By name.
  const std::vector<RevisionSet>& revision_sets;
  // By path. It is called several times, also from two threads at once.
  std::function<void(const DocumentVisitor&)> for_each_document;
  std::vector<uint32_t> blobs_in_segment;
};

struct WrittenCatalog {
  uint64_t identity = 0;
  // The segments that documents use. The catalog numbers them by their place in this list.
  std::vector<uint32_t> segments;
};

WrittenCatalog write_catalog(const fs::path& path, const NewCatalog& catalog);

}  // namespace descry::store
