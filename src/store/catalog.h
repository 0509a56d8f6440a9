// The documents of a snapshot. A document is a path, a blob and a set of one project's revisions.
// They are numbered in order of path, so a directory or a project is a range of them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "store/checked_file.h"
#include "store/key_lists.h"

namespace descry::store {

using DocumentId = uint32_t;

enum class DocumentKind : uint8_t {
  file,
  link,               // Its note is the target.
  skipped_file,       // Found by its path only; its note says why.
  skipped_directory,  // Likewise.
};

// What a file is for, which weighs in ranking.
enum class Role : uint8_t { source, documentation, generated, vendored, test };

struct BlobAddress {
  uint32_t segment = 0;
  uint32_t blob = 0;
  bool operator==(const BlobAddress&) const = default;
};

struct Document {
  uint64_t stamp = 0;         // Differs when the content may have changed; 0 always counts as changed.
  uint64_t object_stamp = 0;  // Likewise, for the Git object that has this content.
  int64_t modified = 0;       // Seconds since 1970.
  uint64_t size = 0;
  BlobAddress address;  // Only for the kind `file`.
  uint32_t revision_set = 0;
  uint32_t strings_start = 0;
  uint16_t path_size = 0;
  uint16_t note_size = 0;
  uint16_t language = 0;  // Into Catalog::languages().
  DocumentKind kind = DocumentKind::file;
  Role role = Role::source;
};

struct Revision {
  std::string name;  // A branch or tag; empty for the files on disk.
  std::string commit;
  int64_t time = 0;
  bool operator==(const Revision&) const = default;
};

struct Project {
  std::string name;
  std::string path;                 // Below the source root; empty if the root is the only project.
  std::vector<Revision> revisions;  // The first is the default.
  int64_t indexed_at = 0;
  std::string problem;  // Why it keeps an older index, if it does.
  bool operator==(const Project&) const = default;
};

struct RevisionSet {
  uint32_t project = 0;
  std::vector<uint32_t> revisions;  // Ascending, into Project::revisions.
  auto operator<=>(const RevisionSet&) const = default;
};

constexpr uint32_t paths_per_group = 8;

// Thread-safe. It applies no permissions: front ends see it through a View.
class Catalog {
 public:
  explicit Catalog(const fs::path& path);

  const CheckedFile& file() const { return file_; }
  const std::vector<Project>& projects() const { return projects_; }  // By name.
  const std::vector<RevisionSet>& revision_sets() const { return revision_sets_; }
  const std::vector<std::string_view>& languages() const { return languages_; }

  uint32_t size() const { return documents_.size(); }
  const Document& document(DocumentId id) const {
    const Document& document = documents_[id];
    if (document.revision_set >= revision_sets_.size() || document.language >= languages_.size()) {
      throw_malformed();
    }
    return document;
  }
  // Relative to the source root, with no leading slash. Any bytes but NUL.
  std::string_view path(DocumentId id) const;
  // For a `file`, what could not be done with it; usually empty.
  std::string_view note(DocumentId id) const;
  std::string_view language(DocumentId id) const { return languages_[document(id).language]; }
  const RevisionSet& revision_set(DocumentId id) const { return revision_sets_[document(id).revision_set]; }
  const Project& project(DocumentId id) const { return projects_[revision_set(id).project]; }

  // The first document whose path is not less than `path`.
  DocumentId lower_bound(std::string_view path) const;
  // The documents at any depth below a directory; all of them for "".
  Range below(std::string_view directory) const;
  std::span<const DocumentId> documents_of(BlobAddress address) const;
  // Adds them to a set of the catalog's size.
  void add_documents_of(BlobAddress address, Bitset& documents) const;
  // The documents that have a note and are not links.
  std::span<const DocumentId> with_problems() const { return with_problems_.all(); }
  // For each trigram key (see trigrams.h), the groups of `paths_per_group` with a folded path that has it.
  const KeyLists& path_trigrams() const { return path_trigrams_; }

 private:
  CheckedFile file_;
  Records<Document> documents_;
  Section strings_;
  std::span<const uint32_t> segment_starts_;
  Records<uint32_t> blob_starts_;
  Records<DocumentId> blob_documents_;
  Records<DocumentId> with_problems_;
  KeyLists path_trigrams_;
  std::vector<Project> projects_;
  std::vector<RevisionSet> revision_sets_;
  std::vector<std::string_view> languages_;
};

}  // namespace descry::store
