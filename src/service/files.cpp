#include "service/files.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace descry::service {
namespace {

Error missing(std::string_view what, std::string_view path) {
  return {ErrorKind::not_found, fmt::format("there is no {} /{} in the index", what, normalize_path(path))};
}

void add_to(Totals& totals, const File& file) {
  totals.files += 1;
  totals.bytes += file.document().size;
  totals.modified = std::max(totals.modified, file.document().modified);
  if (const store::Blob* blob = file.blob(); blob != nullptr && blob->form == ContentForm::text) {
    totals.lines += blob->lines;
    totals.code_lines += blob->code_lines;
  }
}

// Paths are sorted, so what the first and the last share is what all of them do.
std::string_view common_directory(std::string_view first, std::string_view last) {
  const auto shared =
      std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first - first.begin();
  return directory_of(first.substr(0, shared));
}

}  // namespace

File::File(const Session& session, store::DocumentId id) : session_(&session), id_(id) {
  if (id >= catalog().size() || !session.view().contains(id))
    throw Error(ErrorKind::not_found, "there is no such file");
}

const store::Segment& File::segment() const {
  return session_->view().snapshot().segment(document().address.segment);
}

const store::Blob* File::blob() const {
  return document().kind == store::DocumentKind::file ? &segment().blob(document().address.blob) : nullptr;
}

std::string File::text() const { return blob() != nullptr ? segment().text(document().address.blob) : ""; }

std::string File::bytes() const { return blob() != nullptr ? segment().bytes(document().address.blob) : ""; }

std::vector<lang::Definition> File::definitions() const {
  if (blob() == nullptr) return {};
  return segment().definitions(document().address.blob);
}

std::string normalize_path(std::string_view path) {
  std::string normal;
  for (const std::string_view name : split(path, '/')) {
    if (!name.empty()) normal.append(normal.empty() ? "" : "/").append(name);
  }
  return normal;
}

std::optional<File> find_file(const Session& session, std::string_view path, std::string_view revision) {
  const std::optional<store::DocumentId> id = session.view().at_revision(revision).find(normalize_path(path));
  return id ? std::optional(File(session, *id)) : std::nullopt;
}

File open_file(const Session& session, std::string_view path, std::string_view revision) {
  if (const std::optional<File> file = find_file(session, path, revision)) return *file;
  throw missing("file", path);
}

bool is_directory(const Session& session, std::string_view path, std::string_view revision) {
  const std::string directory = normalize_path(path);
  if (directory.empty()) return true;
  const store::View view = session.view().at_revision(revision);
  const Range documents = view.catalog().below(directory);
  for (store::DocumentId id = documents.begin; id < documents.end; ++id) {
    if (view.contains(id)) return true;
  }
  // An empty project is still a directory.
  const store::Project* project = session.project_of(directory);
  return project != nullptr && project->path == directory && revision.empty();
}

std::vector<DirectoryEntry> list_directory(const Session& session, std::string_view path,
                                           std::string_view revision) {
  const std::string directory = normalize_path(path);
  if (!is_directory(session, directory, revision)) throw missing("directory", path);
  const store::View view = session.view().at_revision(revision);
  const Range documents = view.catalog().below(directory);
  const size_t prefix_size = directory.empty() ? 0 : directory.size() + 1;

  std::vector<DirectoryEntry> entries;
  std::string_view first_inside;
  for (store::DocumentId id = documents.begin; id < documents.end; ++id) {
    if (!view.contains(id)) continue;
    const File file(session, id);
    const std::string_view inner = file.path().substr(prefix_size);
    const std::string_view name = inner.substr(0, inner.find('/'));
    const bool is_file = name.size() == inner.size();
    if (is_file || entries.empty() || entries.back().file || entries.back().name != name) {
      entries.push_back({.name = std::string(name), .file = is_file ? std::optional(file) : std::nullopt});
      first_inside = inner;
    }
    DirectoryEntry& entry = entries.back();
    add_to(entry.totals, file);
    if (entry.chain.size() != name.size())
      entry.chain = is_file ? name : common_directory(first_inside, inner);
  }
  std::sort(entries.begin(), entries.end(), [](const DirectoryEntry& left, const DirectoryEntry& right) {
    return left.file.has_value() != right.file.has_value() ? right.file.has_value() : left.name < right.name;
  });
  return entries;
}

}  // namespace descry::service
