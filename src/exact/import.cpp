#include "exact/import.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/real_path.h"
#include "exact/overlay_writer.h"
#include "scip/reader.h"

namespace descry::exact {
namespace {

// Of a SCIP file's paths, to find where they start.
constexpr size_t sampled_paths = 200;

class Importer {
 public:
  explicit Importer(const store::DataDirectory& data)
      : view_(store::View(data.open()).at_revision("")),
        root_(view_.snapshot().manifest.source_root),
        writer_(overlay_path(data), view_.snapshot().manifest.key_seed) {}

  void add(const Source& source) {
    const MappedFile mapping(source.file);
    const scip::Reader reader(mapping.bytes(), source.name);
    const fs::path start = find_start(reader, source.name);
    const size_t changed_before = summary_.changed.size();
    bool is_of_use = false;
    reader.for_each_document([&](scip::Document& document) { is_of_use |= add(start, std::move(document)); });
    if (is_of_use) return;
    throw Error(
        ErrorKind::invalid_input,
        summary_.changed.size() > changed_before
            ? fmt::format("every file has changed since {} was made; make it again", source.name)
            : fmt::format("{} describes no file of {}; it was made in {}", source.name, root_.native(),
                          reader.project_root().empty() ? "an unknown place" : reader.project_root()));
  }

  ImportSummary commit() {
    writer_.commit();
    return std::move(summary_);
  }

 private:
  std::string below_root(const fs::path& start, std::string_view path) const {
    return (start / path).lexically_normal().lexically_relative(root_);
  }

  // The directories that a SCIP file's paths may start from, likeliest first. It may come from another
  // machine.
  std::vector<fs::path> possible_starts(const fs::path& stated, const fs::path& file) const {
    std::vector<fs::path> starts{real_path(fs::absolute(file)).parent_path()};
    for (auto part = stated.begin(); part != stated.end(); ++part) {
      fs::path& start = starts.emplace_back(root_);
      for (auto rest = std::next(part); rest != stated.end(); ++rest) start /= *rest;
    }
    starts.push_back(root_);
    for (const store::Project* project : view_.projects()) starts.push_back(root_ / project->path);
    return starts;
  }

  fs::path find_start(const scip::Reader& reader, const fs::path& file) const {
    const fs::path stated = reader.project_root();
    if (stated.is_absolute() && !below_root(real_path(stated), ".").starts_with(".."))
      return real_path(stated);
    std::vector<fs::path> starts = possible_starts(stated, file);
    if (stated.is_absolute()) starts.insert(starts.begin(), real_path(stated));

    std::vector<std::string_view> paths;
    reader.for_each_path([&](std::string_view path) { paths.push_back(path); });
    std::vector<size_t> found(starts.size());
    for (size_t at = 0; at < paths.size(); at += paths.size() / sampled_paths + 1) {
      for (size_t start = 0; start < starts.size(); ++start)
        found[start] += view_.find(below_root(starts[start], paths[at])) ? 1 : 0;
    }
    return starts[std::max_element(found.begin(), found.end()) - found.begin()];
  }

  // Returns whether the overlay now has the file.
  bool add(const fs::path& start, scip::Document document) {
    const std::string path = below_root(start, document.path);
    if (writer_.has(path)) return true;
    const std::optional<store::DocumentId> id = view_.find(path);
    if (!id || view_.catalog().document(*id).kind != store::DocumentKind::file) {
      summary_.not_indexed.emplace_back(document.path);
      return false;
    }
    const store::BlobAddress address = view_.catalog().document(*id).address;
    const store::Segment& segment = view_.snapshot().segment(address.segment);
    const store::Blob& blob = segment.blob(address.blob);
    const std::string text = segment.text(address.blob);
    const auto names = place_names(std::move(document), text, blob.format().byte_order_mark);
    if (!names) {
      summary_.changed.push_back(path);
      return false;
    }
    writer_.add(path, blob, text, *names);
    ++summary_.files;
    summary_.names += names->size();
    return true;
  }

  store::View view_;
  fs::path root_;
  OverlayWriter writer_;
  ImportSummary summary_;
};

}  // namespace

ImportSummary import_scip(const store::DataDirectory& data, const std::vector<Source>& sources) {
  const FileLock lock = data.lock_for_writing();
  Importer importer(data);
  for (const Source& source : sources) importer.add(source);
  ImportSummary summary = importer.commit();
  fs::remove(store::damage_mark(overlay_path(data)));
  return summary;
}

}  // namespace descry::exact
