#include "vcs/git_plumbing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "base/error.h"
#include "base/scratch_directory.h"
#include "base/text.h"
#include "vcs/git_client.h"

namespace descry::vcs {
namespace {

void require_object_id(std::string_view text) {
  if (!is_object_id(text)) throw Error(ErrorKind::invalid_input, "expected the whole id of a Git object");
}

// The commits that the references lead to, through any number of tag objects.
void resolve(const Client& git, std::vector<Reference>& references) {
  std::string names;
  for (const Reference& reference : references) names += reference.commit + "^{commit}\n";
  const std::string answers = git.run({"cat-file", "--batch-check=%(objectname)"}, names);
  const std::vector<std::string_view> commits = split_lines(answers);
  if (commits.size() != references.size()) git.fail("it left out some references");
  names.clear();
  for (size_t i = 0; i < commits.size(); ++i) {
    references[i].commit = commits[i];
    if (is_object_id(commits[i])) names += references[i].commit + '\n';
  }
  std::erase_if(references, [](const Reference& reference) { return !is_object_id(reference.commit); });
  if (references.empty()) return;

  const std::string listing = git.run({"rev-list", "--no-walk", "--timestamp", "--stdin"}, names);
  std::unordered_map<std::string_view, int64_t> times;
  for (const std::string_view line : split_lines(listing)) {
    const size_t space = line.find(' ');
    times[line.substr(space + 1)] = parse_integer(line.substr(0, space)).value_or(0);
  }
  for (Reference& reference : references) reference.time = times[reference.commit];
}

TreeEntry::Mode mode_of(std::string_view octal) {
  if (octal == "100755") return TreeEntry::Mode::executable;
  if (octal == "040000") return TreeEntry::Mode::directory;
  if (octal == "120000") return TreeEntry::Mode::symbolic_link;
  return octal == "160000" ? TreeEntry::Mode::submodule : TreeEntry::Mode::file;
}

// check-ignore refuses --literal-pathspecs, and takes a path that starts with a dot literally anyway.
Client ignore_checker(Command command) {
  std::erase(command.arguments, "--literal-pathspecs");
  return {std::move(command), default_time_limit};
}

std::vector<std::string> list_ignored(Command command, bool is_top) {
  const Client git = ignore_checker(std::move(command));
  if (!is_top && git.attempt({"check-ignore", "--quiet", "."}).status == 0) return {};

  const std::string listing =
      git.run({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  std::vector<std::string_view> listed = split(listing, '\0');
  std::sort(listed.begin(), listed.end());
  std::vector<std::string> paths;
  for (const std::string_view path : listed) {
    const bool covered = !paths.empty() && paths.back().ends_with('/') && path.starts_with(paths.back());
    if (!path.empty() && path != "./" && !covered) paths.emplace_back(path);
  }
  return paths;
}

}  // namespace

std::vector<std::string> ignored_paths(const Location& work_tree, const fs::path& directory) {
  Command command = git_command(work_tree, directory);
  try {
    return list_ignored(command, directory == work_tree.root);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unavailable) throw;
  }
  // The ignore files of a broken repository still hold. An empty one stands in for it, and tracks nothing.
  const ScratchDirectory stand_in;
  create_bare_repository(stand_in.path());
  fs::create_directory_symlink(fs::absolute(work_tree.root) / ".git/info", stand_in.path() / "info");
  command.arguments.push_back("--git-dir=" + stand_in.path().native());
  return list_ignored(std::move(command), directory == work_tree.root);
}

bool would_ignore(const Location& work_tree, std::string_view path) {
  const Client git = ignore_checker(git_command(work_tree, work_tree.root));
  // Only the status 1 says that it would not.
  return git.attempt({"check-ignore", "--quiet", "--no-index", "--", fmt::format("./{}", path)}).status != 1;
}

std::vector<Reference> list_references(const Location& repository) {
  constexpr std::array<std::pair<std::string_view, Reference::Kind>, 3> kinds{
      {{"refs/heads/", Reference::Kind::branch},
       {"refs/remotes/", Reference::Kind::remote_branch},
       {"refs/tags/", Reference::Kind::tag}}};
  const Client git = git_client(repository);
  const std::string listing = git.run({"for-each-ref", "--format=%(objectname) %(refname) %(symref)",
                                       "refs/heads", "refs/remotes", "refs/tags"});
  std::vector<Reference> references;
  for (const std::string_view line : split_lines(listing)) {
    const std::vector<std::string_view> fields = split(line, ' ');
    if (fields.size() != 3 || !fields[2].empty()) continue;
    for (const auto& [prefix, kind] : kinds) {
      if (!fields[1].starts_with(prefix)) continue;
      references.push_back({kind, std::string(fields[1].substr(prefix.size())), std::string(fields[0])});
    }
  }
  resolve(git, references);
  return references;
}

std::optional<Reference> default_branch(const Location& repository) {
  constexpr std::string_view prefix = "refs/heads/";
  const Client git = git_client(repository);
  const CommandResult head = git.attempt({"symbolic-ref", "--quiet", "HEAD"});
  const std::string_view target = trim(head.output);
  const std::string name(target.starts_with(prefix) ? target.substr(prefix.size()) : "HEAD");
  std::vector<Reference> references{{Reference::Kind::branch, name, "HEAD"}};
  resolve(git, references);
  if (references.empty()) return std::nullopt;
  return std::move(references.front());
}

TreeEntry parse_tree_entry(std::string_view record) {
  // "MODE TYPE OBJECT    SIZE\tPATH"
  const size_t tab = record.find('\t');
  const std::vector<std::string_view> fields = split(record.substr(0, tab), ' ');
  return {std::string(record.substr(tab + 1)), mode_of(fields.at(0)), std::string(fields.at(2)),
          static_cast<uint64_t>(parse_integer(fields.back()).value_or(0))};
}

std::vector<TreeEntry> list_tree(const Location& repository, std::string_view commit) {
  require_object_id(commit);
  std::vector<TreeEntry> entries;
  const auto add = [&](std::string_view record) {
    entries.push_back(parse_tree_entry(record));
    return true;
  };
  git_client(repository).stream({"ls-tree", "-r", "-l", "-z", "--full-tree", std::string(commit)}, '\0', add);
  // Git checks the names in a tree when it checks them out, not when it stores them.
  std::erase_if(entries, [](const TreeEntry& entry) { return !is_plain_path(entry.path); });
  return entries;
}

ObjectReader::ObjectReader(const Location& repository, TimeLimit time_limit)
    : client_(git_client(repository, time_limit)) {}

void ObjectReader::read(std::string_view object, std::string& contents) {
  require_object_id(object);
  // Only a process whose whole answer was read is kept for the next call.
  std::unique_ptr<Subprocess> process =
      process_ ? std::move(process_) : client_.start({"cat-file", "--batch=%(objectsize)"});
  std::string header;
  std::optional<int64_t> size;
  contents.clear();
  const auto take = [&](std::string_view piece) {
    if (!size) {
      const size_t end = piece.find('\n');
      header += piece.substr(0, end);
      if (end == std::string_view::npos) return true;
      size = parse_integer(header);
      if (!size) return false;
      piece.remove_prefix(end + 1);
      contents.reserve(*size + 1);
    }
    contents += piece;
    return std::cmp_less_equal(contents.size(), *size);  // A line end follows the contents.
  };
  if (!process->exchange(fmt::format("{}\n", object), take, client_.time_limit())) {
    client_.fail(process->errors());
  }
  process_ = std::move(process);
  if (!size) throw Error(ErrorKind::not_found, fmt::format("the repository lacks the object {}", object));
  contents.pop_back();
}

}  // namespace descry::vcs
