#include "exact/overlay.h"

#include "base/error.h"

namespace descry::exact {
namespace {

bool is_present(const fs::path& path) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(path, missing));
}

// The first index that is not `is_before`. Unlike a search of all(), it verifies only the pages that it
// reads.
template <class Record, class Predicate>
uint32_t partition_point(const store::Records<Record>& records, const Predicate& is_before) {
  uint32_t low = 0;
  for (uint32_t high = records.size(); low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (is_before(records[middle])) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

fs::path overlay_path(const store::DataDirectory& data) { return data.path() / "exact"; }

Overlay::Overlay(const fs::path& path)
    : file_(path),
      occurrences_(file_.section(occurrences_section)),
      files_(file_.section(files_section)),
      paths_(file_.section(paths_section)),
      mentions_(file_.section(mentions_section)) {}

std::shared_ptr<const Overlay> Overlay::open(const store::DataDirectory& data) {
  const fs::path path = overlay_path(data);
  if (!is_present(path) || is_present(store::damage_mark(path))) return nullptr;
  try {
    return std::make_shared<const Overlay>(path);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    return nullptr;  // Discarded just now.
  }
}

std::string_view Overlay::path_of(const FileRecord& file) const {
  return paths_.bytes(file.path.begin, file.path.size());
}

std::span<const Occurrence> Overlay::occurrences_in(const store::View& view,
                                                    store::DocumentId document) const {
  const store::Document& record = view.catalog().document(document);
  if (record.kind != store::DocumentKind::file || !view.contains(document)) return {};
  const std::string_view path = view.catalog().path(document);
  const uint32_t number =
      partition_point(files_, [&](const FileRecord& file) { return path_of(file) < path; });
  if (number == files_.size() || path_of(files_[number]) != path) return {};

  const FileRecord& file = files_[number];
  const store::Segment& segment = view.snapshot().segment(record.address.segment);
  const store::Blob& blob = segment.blob(record.address.blob);
  const bool is_unchanged =
      blob.key == file.blob_key ||
      (blob.text_size == file.text_size && hash128(segment.text(record.address.blob)) == file.text_hash);
  return is_unchanged ? occurrences_.slice(file.first_occurrence, file.occurrence_count)
                      : std::span<const Occurrence>();
}

std::span<const Mention> Overlay::mentions_of(SymbolId symbol) const {
  const uint32_t first =
      partition_point(mentions_, [&](const Mention& each) { return each.symbol < symbol; });
  const uint32_t end = partition_point(mentions_, [&](const Mention& each) { return each.symbol <= symbol; });
  return mentions_.slice(first, end - first);
}

std::optional<store::DocumentId> Overlay::document_of(const store::View& view, const Mention& mention) const {
  return view.find(path_of(files_[mention.file]));
}

std::optional<std::string> check(const store::DataDirectory& data) {
  try {
    store::CheckedFile(overlay_path(data)).verify_all();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::damaged_index) return error.what();
    if (error.kind() != ErrorKind::not_found) throw;
  }
  return std::nullopt;
}

void discard(const store::DataDirectory& data) {
  const FileLock lock = data.lock_for_writing();
  fs::remove(overlay_path(data));
}

bool discard_if_damaged(const store::DataDirectory& data) {
  const fs::path path = overlay_path(data);
  if (!is_present(store::damage_mark(path))) return false;
  const FileLock lock = data.lock_for_writing();
  // The mark may be that of a file that has been replaced since.
  const bool is_damaged = check(data).has_value();
  if (is_damaged) fs::remove(path);
  fs::remove(store::damage_mark(path));
  return is_damaged;
}

}  // namespace descry::exact
