// What compilers said about the indexed files: which symbol each name means. It lies beside the index, which
// updates without it, so each file's part holds only while the file has the content that was imported.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "lang/definition.h"
#include "store/data_directory.h"
#include "store/view.h"

namespace descry::exact {

using SymbolId = uint32_t;

enum class Role : uint8_t {
  definition,
  declaration,
  stray_use,  // A search for the name would miss it: an alias, or a parameter named from another file.
  use,
};

constexpr unsigned offset_bits = 28;
constexpr unsigned symbol_bits = 29;

struct Occurrence {
  uint64_t offset : offset_bits = 0;  // Of the name, in the file's text.
  uint64_t symbol : symbol_bits = 0;
  Role role : 2 = Role::use;
  lang::Kind kind : store::kind_bits = lang::Kind::variable;
};
static_assert(sizeof(Occurrence) == 8);

// An occurrence other than a plain use, as found from its symbol.
struct Mention {
  SymbolId symbol = 0;
  uint32_t file = 0;
  uint32_t offset : 30 = 0;
  Role role : 2 = Role::use;
};
static_assert(sizeof(Mention) == 12);

struct FileRecord {
  Hash128 blob_key;  // Spares reading the text, until the index is rebuilt or analysed anew.
  Hash128 text_hash;
  uint64_t first_occurrence = 0;
  uint32_t occurrence_count = 0;
  uint32_t text_size = 0;
  Range path;
};

enum OverlaySection : uint8_t { occurrences_section, files_section, paths_section, mentions_section };

// Thread-safe. It names a file only through a view, so it shows nothing that the view hides.
class Overlay {
 public:
  explicit Overlay(const fs::path& path);
  // Null if nothing is imported, or if that is known to be damaged.
  static std::shared_ptr<const Overlay> open(const store::DataDirectory& data);

  // By offset, then role. Empty unless the document has the content that was imported.
  std::span<const Occurrence> occurrences_in(const store::View& view, store::DocumentId document) const;
  // By role, then place.
  std::span<const Mention> mentions_of(SymbolId symbol) const;
  // The document in view that has the mention's path, whatever its content is now.
  std::optional<store::DocumentId> document_of(const store::View& view, const Mention& mention) const;

 private:
  std::string_view path_of(const FileRecord& file) const;

  store::CheckedFile file_;
  store::Records<Occurrence> occurrences_;
  store::Records<FileRecord> files_;  // By path.
  store::Section paths_;
  store::Records<Mention> mentions_;  // By symbol.
};

fs::path overlay_path(const store::DataDirectory& data);

// Reads every byte, and describes the damage if there is any.
std::optional<std::string> check(const store::DataDirectory& data);
void discard(const store::DataDirectory& data);
// Discards the overlay if a reader has found it damaged, and returns whether it did.
bool discard_if_damaged(const store::DataDirectory& data);

}  // namespace descry::exact
