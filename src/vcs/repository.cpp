// What serves for every system that has no better way.
#include "vcs/repository.h"

#include <algorithm>

namespace descry::vcs {

std::vector<std::string> Repository::own_tags(std::string_view revision, std::string_view path) const {
  std::vector<std::string> names;
  for (Tag& tag : tags(revision, path)) {
    if (tag.commit == revision) names.push_back(std::move(tag.name));
  }
  return names;
}

void Repository::walk(std::string_view tip, const std::vector<std::string>& known,
                      const CommitVisitor& visit) const {
  std::vector<Commit> commits;
  directory_log(tip, "", [&](Commit& commit) {
    if (!commits.empty()) commits.back().parents = {commit.id};
    if (std::find(known.begin(), known.end(), commit.id) != known.end()) return false;
    commits.push_back(std::move(commit));
    return true;
  });
  for (auto commit = commits.rbegin(); commit != commits.rend() && visit(*commit); ++commit) {
  }
}

FileReader Repository::reader_for(std::span<const FileRevision> /*files*/) const {
  return [this](const FileRevision& file) { return read(file.revision, file.path); };
}

}  // namespace descry::vcs
