#include "vcs/adapters.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"

namespace descry::vcs {
namespace {

Change::Kind kind_of(char status) {
  switch (status) {
    case 'A': return Change::Kind::added;
    case 'D': return Change::Kind::deleted;
    case 'R': return Change::Kind::renamed;
    case 'C': return Change::Kind::copied;
    default: return Change::Kind::modified;
  }
}

// Tokens are told apart by their position alone, so no message or path can pass for anything else.
class CommitParser {
 public:
  explicit CommitParser(const CommitVisitor& visit) : visit_(visit) {}

  bool take(std::string_view token) {
    if (!header_.empty()) {
      header_.emplace_back(token);
      if (header_.size() == header_size) read_header();
    } else if (paths_expected_ > 0) {
      Change& change = commit_.changes.back();
      (--paths_expected_ == 0 ? change.path : change.old_path) = token;
    } else if (token.starts_with('\1')) {
      header_.emplace_back(token.substr(1));
      return flush();
    } else if (const std::string_view status = trim(token); !status.empty()) {
      commit_.changes.push_back({kind_of(status.front())});
      paths_expected_ = status.front() == 'R' || status.front() == 'C' ? 2 : 1;
    }
    return true;
  }

  bool flush() {
    Commit commit = std::exchange(commit_, {});
    return commit.id.empty() || visit_(commit);
  }

 private:
  static constexpr size_t header_size = 7;

  void read_header() {
    commit_.id = header_[0];
    for (const std::string_view parent : split(trim(header_[1]), ' ')) commit_.parents.emplace_back(parent);
    commit_.author_name = to_valid_utf8(header_[2]);
    commit_.author_email = to_valid_utf8(header_[3]);
    commit_.time = parse_integer(header_[4]).value_or(0);
    commit_.commit_time = parse_integer(header_[5]).value_or(0);
    commit_.message = to_valid_utf8(trim(header_[6]));
    header_.clear();
  }

  const CommitVisitor& visit_;
  std::vector<std::string> header_;
  Commit commit_;
  int paths_expected_ = 0;
};

}  // namespace

std::unique_ptr<Repository> open(const Location& location, const Options& options) {
  switch (location.system) {
    case System::mercurial: return open_mercurial(location, options);
    case System::subversion: return open_subversion(location, options);
    case System::cvs: return open_cvs(location, options);
    default: return open_git(location, options);
  }
}

std::string checked_path(std::string_view path) {
  if (!is_plain_path(path)) throw Error(ErrorKind::invalid_input, "the path leads out of its repository");
  return std::string(path);
}

std::string checked_revision(std::string_view revision, bool is_well_formed) {
  if (!is_well_formed) throw Error(ErrorKind::invalid_input, "that is not a revision of this repository");
  return std::string(revision);
}

void check_file_size(uint64_t size) {
  if (size <= max_file_size) return;
  throw Error(ErrorKind::limit_exceeded,
              fmt::format("that revision of the file is over the limit of {} MiB", max_file_size >> 20));
}

std::string without_credentials(std::string_view url) {
  const size_t scheme = url.find("://");
  const size_t host = scheme == std::string_view::npos ? 0 : scheme + 3;
  const size_t at = url.rfind('@', url.find('/', host));
  if (at == std::string_view::npos || at < host) return to_valid_utf8(url);
  return to_valid_utf8(fmt::format("{}{}", url.substr(0, host), url.substr(at + 1)));
}

void stream_commits(const Client& client, const Arguments& arguments, const CommitVisitor& visit,
                    std::string_view input) {
  CommitParser parser(visit);
  client.stream(arguments, '\0', [&](std::string_view token) { return parser.take(token); }, input);
  parser.flush();
}

void pair_renames(std::vector<Change>& changes) {
  std::set<std::string, std::less<>> deleted;
  for (const Change& change : changes) {
    if (change.kind == Change::Kind::deleted) deleted.insert(change.path);
  }
  std::set<std::string, std::less<>> superseded;
  std::set<std::string, std::less<>> targets;
  for (Change& change : changes) {
    if (change.kind != Change::Kind::copied) continue;
    targets.insert(change.path);
    for (std::string_view source = change.old_path; !source.empty(); source = directory_of(source)) {
      if (!deleted.contains(source)) continue;
      change.kind = Change::Kind::renamed;
      superseded.emplace(source);
    }
  }
  std::erase_if(changes, [&](const Change& change) {
    if (change.kind == Change::Kind::deleted) return superseded.contains(change.path);
    return change.old_path.empty() && targets.contains(change.path);
  });
  std::sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) { return a.path < b.path; });
}

CommitVisitor below_directory(std::string_view directory, const CommitVisitor& visit) {
  return [prefix = directory.empty() ? "" : std::string(directory) + '/', &visit](Commit& commit) {
    std::erase_if(commit.changes, [&](const Change& change) {
      return !change.path.starts_with(prefix) && !change.path_before().starts_with(prefix);
    });
    return visit(commit);
  };
}

CommitVisitor following_file(std::string_view path, const CommitVisitor& visit) {
  // A branch that is merged later may still use a newer name, so those stay on the list, behind the older.
  return [names = std::vector{std::string(path)}, &visit](Commit& commit) mutable {
    Change own{Change::Kind::modified, names.back()};
    for (const std::string& name : names) {
      const auto found = std::find_if(commit.changes.begin(), commit.changes.end(),
                                      [&](const Change& change) { return change.path == name; });
      if (found != commit.changes.end()) own = *found;
    }
    if (!own.old_path.empty()) names.push_back(own.old_path);
    commit.changes = {std::move(own)};
    return visit(commit);
  };
}

std::vector<Child> children_among(std::vector<Child> files, std::string_view directory) {
  const std::string prefix = directory.empty() ? "" : std::string(directory) + '/';
  std::vector<Child> children;
  std::set<std::string> directories;
  for (Child& file : files) {
    if (!file.name.starts_with(prefix)) continue;
    file.name.erase(0, prefix.size());
    const size_t slash = file.name.find('/');
    if (slash == std::string::npos) {
      children.push_back(std::move(file));
    } else if (directories.insert(file.name.substr(0, slash)).second) {
      children.push_back({file.name.substr(0, slash), true});
    }
  }
  return children;
}

Blame blame_with_log(const Repository& repository, std::string_view revision, std::string_view path,
                     const std::vector<BlamedLine>& lines) {
  std::vector<Commit> log;
  std::map<std::string, size_t> positions;
  repository.file_log(revision, path, [&](Commit& commit) {
    positions.emplace(commit.id, log.size());
    log.push_back(std::move(commit));
    return true;
  });
  Blame blame;
  if (log.empty()) return blame;
  std::map<size_t, uint32_t> origins;
  for (const BlamedLine& line : lines) {
    // A line that is older than the log came in with the log's first commit.
    const auto found = positions.find(line.revision);
    const size_t position = found == positions.end() ? log.size() - 1 : found->second;
    const auto [origin, is_new] = origins.emplace(position, blame.origins.size());
    if (is_new) blame.origins.push_back(log[position]);
    blame.lines.push_back({origin->second, line.number});
  }
  return blame;
}

}  // namespace descry::vcs
