#include "vcs/commit.h"

#include <array>

#include "vcs/git_client.h"

namespace descry::vcs {

std::string Commit::author() const {
  return author_email.empty() ? author_name : author_name + " <" + author_email + '>';
}

std::string_view Commit::summary() const {
  return std::string_view(message).substr(0, message.find_first_of("\r\n"));
}

std::string Commit::revision_after(const Change& change) const {
  if (change.kind == Change::Kind::deleted) return {};
  return change.revision.empty() ? id : change.revision;
}

std::string Commit::revision_before(const Change& change) const {
  if (change.kind == Change::Kind::added) return {};
  return change.old_revision.empty() && !parents.empty() ? parents.front() : change.old_revision;
}

std::string_view name_of(Change::Kind kind) {
  constexpr std::array<std::string_view, 5> names{"added", "modified", "deleted", "renamed", "copied"};
  return names.at(static_cast<size_t>(kind));
}

std::string_view abbreviate(std::string_view id) { return is_object_id(id) ? id.substr(0, 8) : id; }

}  // namespace descry::vcs
