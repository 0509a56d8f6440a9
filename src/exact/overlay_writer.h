// Writes an overlay a file at a time. Only the symbols and their mentions are kept in memory.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "exact/placement.h"

namespace descry::exact {

class OverlayWriter {
 public:
  // `seed` keeps anyone from making two symbols share a hash.
  OverlayWriter(const fs::path& path, uint64_t seed) : file_(path), seed_(seed) {}

  bool has(std::string_view path) const { return files_.contains(path); }
  void add(std::string_view path, const store::Blob& blob, std::string_view text,
           const std::vector<PlacedName>& names);
  // Replaces the old overlay.
  void commit();

 private:
  using Numbers = boost::unordered_flat_map<uint64_t, SymbolId>;
  SymbolId number_of(std::string_view symbol, Numbers& known);

  store::CheckedFileWriter file_;
  uint64_t seed_;
  std::map<std::string, uint32_t, std::less<>> files_;  // Into `records_`.
  std::vector<FileRecord> records_;
  std::vector<Mention> mentions_;
  Numbers globals_;
  SymbolId symbol_count_ = 0;
};

}  // namespace descry::exact
