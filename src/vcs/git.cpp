#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/unicode.h"
#include "vcs/adapters.h"
#include "vcs/git_blame.h"
#include "vcs/git_client.h"
#include "vcs/git_plumbing.h"

namespace descry::vcs {
namespace {

constexpr size_t commits_per_process = 1000;
constexpr size_t shortest_abbreviation = 7;

std::string checked_commit(std::string_view revision) {
  return checked_revision(revision, is_object_id(revision));
}

// What a name may stand for, in Git's order of preference. Its other forms are left out: they would reach
// the stash and the reflog, and search messages.
std::string candidates_for(std::string_view name) {
  const std::string_view base = name.substr(0, name.find_first_of("~^"));
  const bool is_plain = !base.empty() && std::none_of(name.begin(), name.end(), is_spacing) &&
                        name.find_first_of(":{\\") == std::string_view::npos &&
                        name.find_first_not_of("~^0123456789", base.size()) == std::string_view::npos;
  if (!is_plain) return {};
  const bool is_hash = base.size() >= shortest_abbreviation &&
                       base.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  std::string candidates = is_hash || base == "HEAD" ? fmt::format("{}^{{commit}}\n", name) : "";
  for (const std::string_view kind : {"tags", "heads", "remotes"}) {
    candidates += fmt::format("refs/{}/{}^{{commit}}\n", kind, name);
  }
  return candidates;
}

bool is_file(const TreeEntry& entry) {
  return entry.mode != TreeEntry::Mode::directory && entry.mode != TreeEntry::Mode::submodule;
}

class Git final : public Repository {
 public:
  Git(const Location& location, const Options& options)
      : location_(location), git_(git_client(location, options.time_limit)) {}

  Facts facts() const override {
    const auto ask = [&](const Arguments& arguments) {
      return std::string(trim(git_.attempt(arguments).output));
    };
    return {.branch = to_valid_utf8(ask({"symbolic-ref", "--quiet", "--short", "HEAD"})),
            .parent = without_credentials(ask({"config", "--get", "remote.origin.url"}))};
  }

  Checkout checked_out(std::string_view /*path*/) const override {
    const CommandResult result =
        git_.attempt({"rev-parse", "--git-path", "shallow", "--quiet", "--verify", "HEAD^{commit}"});
    const std::vector<std::string_view> lines = split_lines(result.output);
    if (result.status > 1 || lines.empty()) git_.fail(result.errors);
    Checkout checkout;
    if (result.status == 0) {
      checkout.revision = lines.back();
    } else if (git_.attempt({"rev-parse", "--quiet", "--verify", "HEAD"}).status == 0) {
      git_.fail("the commit that HEAD names is missing or damaged; run git fsck");
    }
    std::error_code ignored;
    if (const fs::path cuts = location_.root / lines.front(); fs::is_regular_file(cuts, ignored)) {
      checkout.epoch = std::to_string(hash64(read_file(cuts)));
      checkout.is_shallow = true;
    }
    return checkout;
  }

  std::optional<std::string> resolve(std::string_view name, std::string_view /*path*/) const override {
    const std::string answers = git_.run({"cat-file", "--batch-check=%(objectname)"}, candidates_for(name));
    for (const std::string_view answer : split_lines(answers)) {
      if (is_object_id(answer)) return std::string(answer);
    }
    return std::nullopt;
  }

  std::vector<Tag> tags(std::string_view revision, std::string_view /*path*/) const override {
    return tags_where("--merged=" + checked_commit(revision));
  }

  // Finding the tags of its ancestors would walk the history.
  std::vector<std::string> own_tags(std::string_view revision, std::string_view /*path*/) const override {
    std::vector<std::string> names;
    for (Tag& tag : tags_where("--points-at=" + checked_commit(revision)))
      names.push_back(std::move(tag.name));
    return names;
  }

  std::string tag_state(std::string_view /*path*/) const override {
    return std::to_string(
        hash64(git_.run({"for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"})));
  }

  void file_log(std::string_view revision, std::string_view path, const CommitVisitor& visit) const override {
    stream_commits(git_, log({"--follow", checked_commit(revision), "--", checked_path(path)}),
                   following_file(path, visit));
  }

  void directory_log(std::string_view revision, std::string_view path,
                     const CommitVisitor& visit) const override {
    Arguments arguments = log({checked_commit(revision), "--"});
    if (!path.empty()) arguments.push_back(checked_path(path));
    stream_commits(git_, arguments, visit);
  }

  // Listing commits is quick and comparing their trees is not, so that part is spread over the cores.
  void walk(std::string_view tip, const std::vector<std::string>& known,
            const CommitVisitor& visit) const override {
    std::string range = checked_commit(tip) + '\n';
    for (const std::string& commit : known) range += '^' + checked_commit(commit) + '\n';
    const std::string ids =
        git_.run({"rev-list", "--reverse", "--topo-order", "--ignore-missing", "--stdin"}, range);
    if (ids.empty()) return;
    const size_t batch_size = commits_per_process * (tip.size() + 1);
    const Arguments arguments = log({"--no-walk=unsorted", "--stdin"});
    std::vector<std::vector<Commit>> ring(2 * core_count());
    const auto produce = [&](size_t batch) {
      std::vector<Commit>& commits = ring[batch % ring.size()];
      commits.clear();
      const auto keep = [&](Commit& commit) {
        commits.push_back(std::move(commit));
        return true;
      };
      stream_commits(git_, arguments, keep, std::string_view(ids).substr(batch * batch_size, batch_size));
    };
    parallel_in_order((ids.size() + batch_size - 1) / batch_size, ring.size(), produce, [&](size_t batch) {
      std::vector<Commit>& commits = ring[batch % ring.size()];
      return std::all_of(commits.begin(), commits.end(), std::cref(visit));
    });
  }

  std::optional<Commit> commit(std::string_view revision, std::string_view /*path*/) const override {
    std::optional<Commit> found;
    const Arguments arguments =
        log({"--no-walk", "--diff-merges=first-parent", checked_commit(revision), "--"});
    stream_commits(git_, arguments, [&](Commit& commit) {
      found = std::move(commit);
      return false;
    });
    return found;
  }

  std::optional<std::string> read(std::string_view revision, std::string_view path) const override {
    const std::vector<TreeEntry> entries = entries_at(revision, {checked_path(path)});
    if (entries.empty() || !is_file(entries.front())) return std::nullopt;
    check_file_size(entries.front().size);
    return git_.run({"cat-file", "blob", entries.front().object});
  }

  // Objects are asked for by id: Git can take "COMMIT:PATH" with an odd path for the name of another object.
  FileReader reader_for(std::span<const FileRevision> files) const override {
    std::map<std::string, Arguments> paths_at;
    for (const FileRevision& file : files) paths_at[file.revision].push_back(checked_path(file.path));
    std::map<FileRevision, TreeEntry> entries;
    try {
      for (const auto& [revision, paths] : paths_at) {
        for (const TreeEntry& entry : entries_at(revision, paths)) entries[{revision, entry.path}] = entry;
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unavailable) throw;
      // One blob that a partial clone lacks fails a whole listing, and should cost only its own file.
      return Repository::reader_for(files);
    }
    return [entries = std::move(entries),
            objects = std::make_shared<ObjectReader>(location_, git_.time_limit())](
               const FileRevision& file) -> std::optional<std::string> {
      const auto found = entries.find(file);
      if (found == entries.end() || !is_file(found->second)) return std::nullopt;
      check_file_size(found->second.size);
      std::string bytes;
      objects->read(found->second.object, bytes);
      return bytes;
    };
  }

  // Submodules are left out: their files are in no commit of this repository.
  std::vector<Child> list(std::string_view revision, std::string_view directory) const override {
    std::vector<Child> children;
    for (const TreeEntry& entry :
         entries_at(revision, {directory.empty() ? "." : checked_path(directory) + '/'})) {
      if (entry.mode == TreeEntry::Mode::submodule || !is_plain_path(entry.path)) continue;
      Child& child = children.emplace_back(Child{std::string(file_name_of(entry.path))});
      child.is_directory = entry.mode == TreeEntry::Mode::directory;
      if (!child.is_directory) child.size = entry.size;
    }
    return children;
  }

  Blame blame(std::string_view revision, std::string_view path) const override {
    const std::string ignore_list = git_.attempt({"cat-file", "blob", "HEAD:.git-blame-ignore-revs"}).output;
    return git_blame(git_, checked_commit(revision), checked_path(path), ignore_list);
  }

 private:
  std::vector<Tag> tags_where(const std::string& condition) const {
    // The starred fields are those of an annotated tag's commit; a lightweight tag has the plain ones.
    constexpr const char* format =
        "--format=%(refname:strip=2) %(*objectname) %(objectname) "
        "%(*committerdate:unix)%(committerdate:unix)";
    const std::string listing =
        git_.run({"for-each-ref", "--sort=version:refname", condition, format, "refs/tags"});
    std::vector<Tag> tags;
    for (const std::string_view line : split_lines(listing)) {
      const std::vector<std::string_view> fields = split(line, ' ');
      tags.push_back({to_valid_utf8(fields.at(0)), std::string(fields.at(fields.at(1).empty() ? 2 : 1)),
                      parse_integer(fields.at(3)).value_or(0)});
    }
    return tags;
  }

  std::vector<TreeEntry> entries_at(std::string_view revision, Arguments paths) const {
    paths.insert(paths.begin(), {"ls-tree", "-l", "-z", checked_commit(revision), "--"});
    const std::string records = git_.run(paths);
    std::vector<TreeEntry> entries;
    for (const std::string_view record : split(records, '\0')) {
      if (!record.empty()) entries.push_back(parse_tree_entry(record));
    }
    return entries;
  }

  // Every option that a repository's configuration could set otherwise is spelled out.
  Arguments log(const Arguments& selection) const {
    // Finding an inexact rename takes both files' contents, which a partial clone lacks.
    const bool is_partial =
        git_.attempt({"config", "--get-regexp", R"(^(remote\..*\.promisor|extensions\.partialclone)$)"})
            .status == 0;
    Arguments arguments{"-c", "log.follow=false", "log", "-z", "--name-status", is_partial ? "-M100%" : "-M"};
    arguments.insert(arguments.end(),
                     {"--root", "--no-ext-diff", "--no-textconv", "--no-color", "--no-notes"});
    arguments.insert(arguments.end(), {"-O/dev/null", "--encoding=UTF-8", "--ignore-submodules=none",
                                       "--format=%x01%H%x00%P%x00%aN%x00%aE%x00%at%x00%ct%x00%B"});
    arguments.insert(arguments.end(), selection.begin(), selection.end());
    return arguments;
  }

  Location location_;
  Client git_;
};

}  // namespace

std::unique_ptr<Repository> open_git(const Location& location, const Options& options) {
  return std::make_unique<Git>(location, options);
}

}  // namespace descry::vcs
