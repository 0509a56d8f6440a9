// Reading files and directories from the index's own copy.
// Paths are relative to the source root; slashes at either end and doubled ones are ignored.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/session.h"

namespace descry::service {

// Must not outlive its session.
class File {
 public:
  // The document must be in the session's view.
  File(const Session& session, store::DocumentId id);

  store::DocumentId id() const { return id_; }
  const store::Document& document() const { return catalog().document(id_); }
  std::string_view path() const { return catalog().path(id_); }
  // A link's target, or why the file was skipped or only partly analysed.
  std::string_view note() const { return catalog().note(id_); }
  const store::Project& project() const { return catalog().project(id_); }
  const lang::Language& language() const { return session_->languages().named(catalog().language(id_)); }
  // Null for a link or a skipped file, which have no text, bytes or definitions.
  const store::Blob* blob() const;

  std::string text() const;
  std::string bytes() const;
  std::vector<lang::Definition> definitions() const;

 private:
  const store::Catalog& catalog() const { return session_->view().catalog(); }
  const store::Segment& segment() const;

  const Session* session_;
  store::DocumentId id_;
};

struct Totals {
  uint64_t files = 0;
  uint64_t bytes = 0;
  uint64_t lines = 0;
  uint64_t code_lines = 0;
  int64_t modified = 0;  // Of the newest file.
};

struct DirectoryEntry {
  std::string name;
  std::optional<File> file;  // Unset for a directory.
  Totals totals;             // Of the file, or of all below the directory.
  // For a directory that holds just one directory, and so on down: "main/java/org". Otherwise its name.
  std::string chain;
};

std::string normalize_path(std::string_view path);

// `revision` is an indexed branch or tag; empty is the default.
std::optional<File> find_file(const Session& session, std::string_view path, std::string_view revision = {});
// Throws `not_found`, in the same words for a missing file and a forbidden one.
File open_file(const Session& session, std::string_view path, std::string_view revision = {});
bool is_directory(const Session& session, std::string_view path, std::string_view revision = {});
// Directories first, then by name. Throws `not_found` likewise.
std::vector<DirectoryEntry> list_directory(const Session& session, std::string_view path,
                                           std::string_view revision = {});

}  // namespace descry::service
