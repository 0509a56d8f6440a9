// Which files `descry grep` searches, and what it calls them: ripgrep's PATH, --glob and --type.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "terminal/viewpoint.h"

namespace re2 {
class RE2;
}

namespace descry::terminal {

struct GrepFilters {
  std::vector<std::string> paths;
  std::vector<std::string> globs;
  std::vector<std::string> types;
  std::vector<std::string> excluded_types;
};

// Thread-safe. A path that is not in the index is left out.
class GrepScope {
 public:
  GrepScope(const service::Session& session, const Viewpoint& viewpoint, const GrepFilters& filters);

  bool contains(store::DocumentId document) const;
  bool is_everything() const;
  bool is_one_file() const { return problems_.empty() && roots_.size() == 1 && roots_.front().is_file; }
  // A line for each path that was left out.
  const std::vector<std::string>& problems() const { return problems_; }
  // For a document in scope.
  std::string show(store::DocumentId document) const;

 private:
  struct Root {
    Range documents;
    size_t path_size;
    std::string shown;  // In place of the first `path_size` bytes of each path.
    bool is_file;
  };
  struct Glob {
    std::shared_ptr<const re2::RE2> regex;
    bool excludes;
    bool only_directories;
  };

  static Glob read_glob(std::string_view glob);
  void add_root(const Viewpoint& viewpoint, const std::string& typed);
  const Root* root_of(store::DocumentId document) const;
  const Glob* deciding_glob(std::string_view path, bool is_directory) const;
  bool has_type(const std::vector<const lang::Language*>& types, store::DocumentId document) const;

  const store::Catalog& catalog_;
  const lang::Languages& languages_;
  std::vector<Root> roots_;
  std::vector<Glob> globs_;
  bool requires_glob_ = false;
  std::vector<const lang::Language*> types_;
  std::vector<const lang::Language*> excluded_types_;
  std::vector<std::string> problems_;
};

}  // namespace descry::terminal
