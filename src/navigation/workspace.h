// What one question may look at, with the files and names that it has read so far. Not thread-safe.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>

#include "navigation/source_file.h"

namespace descry::navigation {

// A block that defines a name, known from the dictionary alone.
struct Site {
  store::DocumentId document = 0;
  uint32_t block = 0;  // Counted within the file.
  auto operator<=>(const Site&) const = default;
};

void sort_and_deduplicate(std::vector<Site>& sites);
// Those of one file, among sites in order.
std::span<const Site> sites_in(std::span<const Site> sites, store::DocumentId document);

// Blocks as the dictionary names them. Asking about a few files is cheaper than finding each block's file.
class BlockSet {
 public:
  // In order.
  void add(uint32_t segment, store::BlockId block) { keys_.push_back(uint64_t{segment} << 32 | block); }
  // Counted within the file.
  std::vector<uint32_t> in(const store::View& view, store::DocumentId document) const;

 private:
  std::vector<uint64_t> keys_;
};

struct Spelling {
  Cursor first;
  Range place;
};

// Where a name may stand in code, and for the sites that have been read, where it does.
struct Spellings {
  std::vector<Site> sites;
  std::vector<std::optional<std::vector<Spelling>>> by_site;
};

// Each list is in order.
struct NameSites {
  std::vector<Site> sites;        // Locals aside.
  std::vector<Site> definitions;  // Declarations aside too.
  std::vector<Site> types;
  BlockSet locals;
  size_t namespaces = 0;
  size_t aliases = 0;  // Typedefs and macros.

  bool mostly_name_types() const { return types.size() > namespaces; }
};

class Workspace {
 public:
  using Filter = std::function<bool(const store::BlockDefinition&)>;

  Workspace(const service::Session& session, service::Selection selection);
  // The project and revision of a file. Throws `not_found`.
  static Workspace round(const service::Session& session, std::string_view path, std::string_view revision);

  const service::Session& session() const { return *session_; }
  const store::View& view() const { return view_; }
  std::string_view revision() const { return selection_.revision; }
  // Null if nothing is imported.
  const exact::Overlay* overlay() const { return overlay_.get(); }
  query::Search search(syntax::Term term) const;

  SourceFile& file(store::DocumentId id);
  // Throws `not_found`.
  SourceFile& file(std::string_view path);

  const NameSites& sites(std::string_view name);
  // What these sites define under the name, locals aside.
  std::vector<Entity> entities(std::string_view name, std::span<const Site> sites);
  // The blocks whose code has a word.
  std::vector<Site> sites_using(std::string_view word) const;
  // Likewise; or, by `where`, those whose comments, strings and includes have it.
  BlockSet blocks_using(std::string_view word, unsigned where = store::in_code) const;
  // Shared by all the symbols that have the name.
  Spellings& spellings(std::string_view name);
  // The definitions in these blocks that the filter accepts. Other blocks are not kept in memory.
  std::vector<Entity> select(std::span<const Site> sites, const Filter& accepts);

 private:
  using EntryVisitor = std::function<void(uint32_t segment, const store::DictionaryEntry&)>;
  void for_each_entry(std::string_view word, const EntryVisitor& visit) const;
  void add_sites(uint32_t segment, store::BlockId block, std::vector<Site>& sites) const;

  const service::Session* session_;
  service::Selection selection_;
  store::View view_;
  std::shared_ptr<const exact::Overlay> overlay_;
  std::unordered_map<store::DocumentId, SourceFile> files_;
  std::deque<std::string> keys_;  // Of the two maps below.
  std::unordered_map<std::string_view, Spellings> spellings_;
  std::unordered_map<std::string_view, NameSites> names_;
  DecodedBlock scratch_;
};

// Higher for a file nearer to `from`, and for real code than for tests and generated files.
int nearness(const store::Catalog& catalog, store::DocumentId document, std::string_view from);
// Of a name such as "~Value" or "make-list". The dictionary has that word.
std::string_view longest_word_of(std::string_view name);
// "c" for "a/b/c.h".
std::string_view stem_of(std::string_view path);

}  // namespace descry::navigation
