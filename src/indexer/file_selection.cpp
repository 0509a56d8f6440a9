#include "indexer/file_selection.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"

namespace descry::indexer {
namespace {

// Version control's own files, and the leavings of editors and tools.
constexpr std::string_view default_ignores =
    "*~ .make.* .del-* _MTN *.dll *.DLL .git .hgtags .hgignore .cvsignore .p4config cscope.in.out "
    "cscope.out.po "
    "cscope.out.in cscope.po.out cscope.po.in cscope.files cscope.out .vspscc .vssscc .suo .user .ncb "
    ".gpState "
    ".snc .sln .vsmdi d:Codemgr_wsdata d:deleted_files d:.git d:.hg d:.svn d:.bzr d:.bk d:.repo d:.razor "
    "d:CVS "
    "d:CVSROOT d:RCS d:SCCS";

bool glob_matches(const std::string& glob, std::string_view text) {
  return fnmatch(glob.c_str(), std::string(text).c_str(), 0) == 0;
}

}  // namespace

NamePattern::NamePattern(std::string_view pattern) {
  if (pattern.starts_with("f:")) type_ = EntryType::file;
  if (pattern.starts_with("d:") || pattern.ends_with('/')) type_ = EntryType::directory;
  if (pattern.starts_with("d:") || pattern.starts_with("f:")) pattern.remove_prefix(2);
  if (pattern.ends_with('/')) pattern.remove_suffix(1);
  text_ = pattern;
  is_glob_ = pattern.find_first_of("*?") != std::string_view::npos;
  has_slash_ = pattern.find('/') != std::string_view::npos;
  start_ = pattern.substr(0, pattern.find_first_of("*?[\\"));
  end_ = pattern.substr(pattern.find_last_of("*?]\\") + 1);
}

bool NamePattern::matches(std::string_view root, std::string_view path, std::string_view name,
                          EntryType type) const {
  if (type_ && type != type_) return false;
  if (!has_slash_) {
    // One byte rules out nearly every name, without a call.
    if (!end_.empty() && !name.ends_with(end_.back())) return false;
    if (!start_.empty() && !name.starts_with(start_.front())) return false;
    return is_glob_ ? name.ends_with(end_) && name.starts_with(start_) && glob_matches(text_, name)
                    : name == text_;
  }
  const std::string full = join_path(root, path);
  if (!is_glob_) return full.ends_with(text_.starts_with('/') ? text_ : '/' + text_);
  return glob_matches(text_, full) || glob_matches(text_, path) || glob_matches("*/" + text_, path);
}

FileSelection::FileSelection(std::string root, const std::vector<const config::FileSelection*>& selections)
    : root_(std::move(root)) {
  for (const std::string_view pattern : split(default_ignores, ' ')) ignored_.emplace_back(pattern);
  for (const config::FileSelection* selection : selections) {
    for (const std::string& pattern : selection->ignore) ignored_.emplace_back(pattern);
    for (const std::string& pattern : selection->include) included_.emplace_back(pattern);
    for (const std::string& path : selection->keep)
      kept_.push_back(path.substr(0, path.find_last_not_of('/') + 1));
  }
}

bool FileSelection::takes(std::string_view path, EntryType type) const {
  const std::string_view name = file_name_of(path);
  const auto matches = [&](const NamePattern& pattern) { return pattern.matches(root_, path, name, type); };
  return std::none_of(ignored_.begin(), ignored_.end(), matches) &&
         (type == EntryType::directory || included_.empty() ||
          std::any_of(included_.begin(), included_.end(), matches));
}

bool FileSelection::takes_with_parents(std::string_view path) const {
  for (std::string_view parent = directory_of(path); !parent.empty(); parent = directory_of(parent)) {
    if (!takes(parent, EntryType::directory)) return false;
  }
  return takes(path, EntryType::file);
}

bool FileSelection::keeps(std::string_view path) const {
  return std::any_of(kept_.begin(), kept_.end(), [&](const std::string& kept) {
    return is_within(path, kept) || glob_matches(kept, path);
  });
}

bool FileSelection::keeps_below(std::string_view directory) const {
  return std::any_of(kept_.begin(), kept_.end(), [&](std::string_view kept) {
    const size_t wildcard = kept.find_first_of("*?[");
    const std::string_view fixed =
        wildcard == std::string_view::npos ? kept : directory_of(kept.substr(0, wildcard));
    return is_within(fixed, directory) || is_within(directory, fixed);
  });
}

}  // namespace descry::indexer
