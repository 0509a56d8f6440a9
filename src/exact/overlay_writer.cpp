#include "exact/overlay_writer.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.h"
#include "scip/symbol.h"

namespace descry::exact {

SymbolId OverlayWriter::number_of(std::string_view symbol, Numbers& known) {
  const auto [entry, is_new] = known.try_emplace(hash64(symbol, seed_), symbol_count_);
  if (is_new && ++symbol_count_ >> symbol_bits != 0)
    throw Error(ErrorKind::limit_exceeded, "there are too many symbols to import; import fewer files");
  return entry->second;
}

void OverlayWriter::add(std::string_view path, const store::Blob& blob, std::string_view text,
                        const std::vector<PlacedName>& names) {
  const auto number = static_cast<uint32_t>(records_.size());
  Numbers locals;
  std::set<std::string_view> own_parameters;
  for (const PlacedName& name : names) {
    if (name.kind == lang::Kind::argument && name.role == Role::definition)
      own_parameters.insert(name.symbol);
  }
  std::vector<Occurrence> occurrences;
  occurrences.reserve(names.size());
  for (const PlacedName& name : names) {
    const SymbolId symbol = number_of(name.symbol, scip::is_local(name.symbol) ? locals : globals_);
    const bool is_stray = name.kind == lang::Kind::argument && !own_parameters.contains(name.symbol);
    const Role role = is_stray && name.role == Role::use ? Role::stray_use : name.role;
    occurrences.push_back(Occurrence{name.offset, symbol, role, name.kind});
    if (role != Role::use) mentions_.push_back(Mention{symbol, number, name.offset, role});
  }
  files_.emplace(path, number);
  records_.push_back({.blob_key = blob.key,
                      .text_hash = hash128(text),
                      .first_occurrence = file_.section_size() / sizeof(Occurrence),
                      .occurrence_count = static_cast<uint32_t>(occurrences.size()),
                      .text_size = blob.text_size});
  file_.append(store::bytes_of(occurrences));
}

void OverlayWriter::commit() {
  file_.end_section();
  std::string paths;
  std::vector<FileRecord> by_path;
  std::vector<uint32_t> new_numbers(records_.size());
  for (const auto& [path, number] : files_) {
    new_numbers[number] = by_path.size();
    const auto start = static_cast<uint32_t>(paths.size());
    paths += path;
    by_path.emplace_back(records_[number]).path = {start, static_cast<uint32_t>(paths.size())};
  }
  for (Mention& mention : mentions_) mention.file = new_numbers[mention.file];
  const auto order = [](const Mention& mention) {
    return std::tuple<SymbolId, Role, uint32_t, uint32_t>(mention.symbol, mention.role, mention.file,
                                                          mention.offset);
  };
  std::sort(mentions_.begin(), mentions_.end(),
            [&](const Mention& left, const Mention& right) { return order(left) < order(right); });
  file_.add_section(store::bytes_of(by_path));
  file_.add_section(paths);
  file_.add_section(store::bytes_of(mentions_));
  file_.commit();
}

}  // namespace descry::exact
