#include "terminal/grep_scope.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "syntax/patterns.h"

namespace descry::terminal {
namespace {

std::vector<const lang::Language*> find_types(const lang::Languages& languages,
                                              const std::vector<std::string>& names) {
  std::vector<const lang::Language*> types;
  for (const std::string& name : names) {
    types.push_back(languages.find(name));
    if (types.back() != nullptr) continue;
    throw Error(ErrorKind::invalid_input,
                fmt::format("unknown file type \"{}\"; descry grep --type-list lists them", name));
  }
  return types;
}

}  // namespace

GrepScope::GrepScope(const service::Session& session, const Viewpoint& viewpoint, const GrepFilters& filters)
    : catalog_(session.view().catalog()),
      languages_(session.languages()),
      types_(find_types(languages_, filters.types)),
      excluded_types_(find_types(languages_, filters.excluded_types)) {
  for (const std::string& glob : filters.globs) {
    globs_.push_back(read_glob(glob));
    requires_glob_ = requires_glob_ || !globs_.back().excludes;
  }
  for (const std::string& path : filters.paths) add_root(viewpoint, path);
  if (filters.paths.empty()) {
    const std::string here = viewpoint.resolve(".").value_or("");
    roots_.push_back({catalog_.below(here), here.empty() ? 0 : here.size() + 1, "", false});
  }
}

// As in .gitignore: only a slash before its end ties a glob to the current directory.
GrepScope::Glob GrepScope::read_glob(std::string_view glob) {
  const std::string_view typed = glob;
  const bool excludes = glob.starts_with('!');
  if (excludes) glob.remove_prefix(1);
  const bool only_directories = glob.ends_with('/');
  if (only_directories) glob.remove_suffix(1);
  const bool is_tied = glob.find('/') != std::string_view::npos;
  if (glob.starts_with('/')) glob.remove_prefix(1);
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  options.set_dot_nl(true);
  auto regex =
      std::make_shared<const RE2>((is_tied ? "" : "(?:.*/)?") + syntax::regex_of_glob(glob), options);
  if (!regex->ok()) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("cannot read the glob {}; check its braces and brackets", typed));
  }
  return {std::move(regex), excludes, only_directories};
}

void GrepScope::add_root(const Viewpoint& viewpoint, const std::string& typed) {
  const std::optional<std::string> path = viewpoint.resolve(typed);
  const fs::path on_disk = viewpoint.on_disk(typed);
  std::error_code ignored;
  if (path) {
    // One document for each revision in which the file differs.
    const Range file{catalog_.lower_bound(*path), catalog_.lower_bound(*path + '\1')};
    if (file.size() > 0) {
      roots_.push_back({file, path->size(), viewpoint.is_fixed() ? *path : typed, true});
      return;
    }
    const Range below = catalog_.below(*path);
    if (below.size() > 0 || path->empty()) {
      const size_t size = path->empty() ? 0 : path->size() + 1;
      const std::string shown =
          viewpoint.is_fixed() ? (*path + '/').substr(0, size) : (fs::path(typed) / "").string();
      roots_.push_back({below, size, shown, false});
      return;
    }
    if (fs::is_directory(on_disk, ignored) && fs::is_empty(on_disk, ignored)) return;
  }
  const char* reason = path ? "is ignored, so the index does not have it" : "lies outside the source root";
  problems_.push_back(fmt::format("{} {}", typed, fs::exists(on_disk, ignored) ? reason : "does not exist"));
}

bool GrepScope::is_everything() const {
  return roots_.size() == 1 && roots_.front().documents.size() == catalog_.size() && globs_.empty() &&
         types_.empty() && excluded_types_.empty();
}

const GrepScope::Root* GrepScope::root_of(store::DocumentId document) const {
  const auto root = std::find_if(roots_.begin(), roots_.end(), [document](const Root& candidate) {
    return document >= candidate.documents.begin && document < candidate.documents.end;
  });
  return root == roots_.end() ? nullptr : &*root;
}

std::string GrepScope::show(store::DocumentId document) const {
  const Root& root = *root_of(document);
  return std::string(root.shown).append(catalog_.path(document).substr(root.path_size));
}

const GrepScope::Glob* GrepScope::deciding_glob(std::string_view path, bool is_directory) const {
  if (path.starts_with("./")) path.remove_prefix(2);
  const auto last = std::find_if(globs_.rbegin(), globs_.rend(), [&](const Glob& glob) {
    return (is_directory || !glob.only_directories) &&
           RE2::FullMatch({path.data(), path.size()}, *glob.regex);
  });
  return last == globs_.rend() ? nullptr : &*last;
}

bool GrepScope::has_type(const std::vector<const lang::Language*>& types, store::DocumentId document) const {
  return std::any_of(types.begin(), types.end(), [&](const lang::Language* type) {
    return languages_.type_includes(*type, catalog_.language(document), catalog_.path(document));
  });
}

bool GrepScope::contains(store::DocumentId document) const {
  const Root* root = root_of(document);
  if (root == nullptr || root->is_file) return root != nullptr;
  if (!globs_.empty()) {
    const std::string shown = show(document);
    const std::string_view path = shown;
    for (size_t slash = root->shown.size(); (slash = path.find('/', slash + 1)) != std::string_view::npos;) {
      const Glob* glob = deciding_glob(path.substr(0, slash), true);
      if (glob != nullptr && glob->excludes) return false;
    }
    if (const Glob* glob = deciding_glob(path, false)) return !glob->excludes;
    if (requires_glob_) return false;
  }
  return (types_.empty() || has_type(types_, document)) && !has_type(excluded_types_, document);
}

}  // namespace descry::terminal
