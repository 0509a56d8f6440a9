// What one question may look at, with the files and names that it has read so far. Not thread-safe.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "navigation/name_sites.h"
#include "navigation/source_file.h"

namespace descry::navigation {

class Workspace {
 public:
  using Filter = std::function<bool(const store::BlockDefinition&)>;

  Workspace(const service::Session& session, const service::Selection& selection);
  // The project and revision of a file. Throws `not_found`.
  static Workspace round(const service::Session& session, std::string_view path, std::string_view revision);
  // Another on the same view, with nothing read yet.
  Workspace twin() const { return {*session_, selection_, view_, overlay_}; }

  const service::Session& session() const { return *session_; }
  const store::View& view() const { return *view_; }
  std::string_view revision() const { return selection_.revision; }
  // Null if nothing is imported.
  const exact::Overlay* overlay() const { return overlay_.get(); }
  query::Search search(syntax::Term term) const;

  SourceFile& file(store::DocumentId id);
  // Throws `not_found`.
  SourceFile& file(std::string_view path);

  NameSites& sites(std::string_view name);
  // What these sites define under the name, locals aside.
  std::vector<Entity> entities(std::string_view name, std::span<const Site> sites);
  // Likewise for the sites in one file.
  std::vector<Entity> entities(std::string_view name, store::DocumentId document, As role);
  // Whether the test holds for any that the name's sites define. It reads no further than it must.
  bool has_entity(std::string_view name, As role, const std::function<bool(const Entity&)>& test);
  // The definitions in these blocks that the filter accepts. Other blocks are not kept in memory.
  std::vector<Entity> select(std::span<const Site> sites, const Filter& accepts);

 private:
  Workspace(const service::Session& session, service::Selection selection,
            std::shared_ptr<const store::View> view, std::shared_ptr<const exact::Overlay> overlay);

  const service::Session* session_;
  service::Selection selection_;
  std::shared_ptr<const store::View> view_;
  std::shared_ptr<const exact::Overlay> overlay_;
  std::unordered_map<store::DocumentId, SourceFile> files_;
  std::unordered_map<std::string_view, std::unique_ptr<NameSites>> names_;
  DecodedBlock scratch_;
};

// Higher for a file nearer to `from`, and for real code than for tests and generated files.
int nearness(const store::Catalog& catalog, store::DocumentId document, std::string_view from);
// Of a name such as "~Value" or "make-list". The dictionary has that word.
std::string_view longest_word_of(std::string_view name);
// "c" for "a/b/c.h".
std::string_view stem_of(std::string_view path);

}  // namespace descry::navigation
