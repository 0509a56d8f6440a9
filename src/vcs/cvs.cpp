// CVS numbers each file's revisions apart. A file's revision is such a number. A directory's is "BASE", for
// the checkout as it is, or the id of one of the commits that group_into_commits() finds.
#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/unicode.h"
#include "vcs/adapters.h"
#include "vcs/cvs_log.h"

namespace descry::vcs {
namespace {

constexpr std::string_view whole_checkout = "BASE";

using Entries = std::map<std::string, std::string, std::less<>>;

std::string checked_number(std::string_view revision) {
  return checked_revision(revision, is_cvs_number(revision));
}

// A root's options can name programs to run, and a host that starts with a dash is an option to ssh.
std::string checked_root(const fs::path& checkout) {
  std::string root(trim(read_file(checkout / "CVS/Root")));
  const bool has_dash =
      root.starts_with('-') || root.find(":-") != std::string::npos || root.find("@-") != std::string::npos;
  if (has_dash || root.find(';') != std::string::npos) {
    throw Error(ErrorKind::unavailable,
                "CVS/Root holds options, which could run programs; check out without them");
  }
  return root;
}

class Cvs final : public Repository {
 public:
  // -R and -n keep it from writing locks, its own history file and anything in the checkout.
  Cvs(const Location& location, const Options& options)
      : top_(location.root),
        root_(checked_root(top_)),
        cvs_({{"cvs", "-f", "-Q", "-R", "-n", "-d", root_}, top_, {"TZ=UTC", "LC_ALL=C"}},
             options.time_limit) {}

  Facts facts() const override {
    const std::string tag = fs::exists(top_ / "CVS/Tag") ? read_file(top_ / "CVS/Tag") : "THEAD";
    return {.branch = to_valid_utf8(trim(tag.substr(tag.empty() ? 0 : 1))),
            .parent = without_credentials(root_),
            .is_remote =
                !root_.starts_with('/') && !root_.starts_with(":local:") && !root_.starts_with(":fork:")};
  }

  Checkout checked_out(std::string_view path) const override {
    Entries entries;
    if (!is_directory(path)) {
      add_entries(directory_of(path), false, entries);
      return {entries[std::string(path)]};
    }
    add_entries(path, true, entries);
    uint64_t state = 0;
    for (const auto& [file, number] : entries) state = hash64(number, hash64(file, state));
    return {entries.empty() ? "" : std::string(whole_checkout), std::to_string(state)};
  }

  std::optional<std::string> resolve(std::string_view name, std::string_view path) const override {
    if (is_directory(path)) {
      for (const Commit& commit : commits_below("")) {
        if (name == whole_checkout || commit.id == name) return commit.id;
      }
      return std::nullopt;
    }
    const CvsFile file = log_of(path);
    for (const CvsRevision& revision : file.revisions) {
      if (revision.number == name || (!name.empty() && revision.commit_id == name)) return revision.number;
    }
    const std::string number = file.tagged(name);
    return number.empty() ? std::nullopt : std::optional(number);
  }

  std::vector<Tag> tags(std::string_view revision, std::string_view path) const override {
    std::vector<Tag> tags;
    if (is_directory(path)) return tags;
    const CvsFile file = log_of(path);
    for (const CvsRevision* ancestor : file.ancestry(revision)) {
      for (const auto& [name, number] : file.tags) {
        if (number == ancestor->number && name != "HEAD") tags.push_back({name, number, ancestor->time});
      }
    }
    return tags;
  }

  void file_log(std::string_view revision, std::string_view path, const CommitVisitor& visit) const override {
    for (Commit& commit : file_commits(log_of(path), checked_number(revision))) {
      if (!visit(commit)) return;
    }
  }

  void directory_log(std::string_view revision, std::string_view path,
                     const CommitVisitor& visit) const override {
    bool has_begun = revision == whole_checkout;
    const CommitVisitor visit_below = below_directory(path, visit);
    for (Commit& commit : commits_below(has_begun ? path : "")) {
      has_begun = has_begun || commit.id == revision;
      const auto is_below = [&](const Change& change) { return is_within(change.path, path); };
      if (has_begun && std::any_of(commit.changes.begin(), commit.changes.end(), is_below) &&
          !visit_below(commit)) {
        return;
      }
    }
  }

  std::optional<Commit> commit(std::string_view revision, std::string_view path) const override {
    const auto is_named = [&](const Change& change) {
      return change.path == path && change.revision == revision;
    };
    for (Commit& commit : commits_below("")) {
      if (commit.id == revision || std::any_of(commit.changes.begin(), commit.changes.end(), is_named)) {
        return std::move(commit);
      }
    }
    // It lies on another branch than the checkout.
    std::vector<Commit> own =
        is_cvs_number(revision) ? file_commits(log_of(path), revision) : std::vector<Commit>{};
    return own.empty() || own.front().id != revision ? std::nullopt : std::optional(std::move(own.front()));
  }

  std::optional<std::string> read(std::string_view revision, std::string_view path) const override {
    const std::vector<Commit> commits = file_commits(log_of(path), checked_number(revision));
    if (commits.empty() || commits[0].id != revision || commits[0].changes[0].kind == Change::Kind::deleted) {
      return std::nullopt;
    }
    std::string bytes = cvs_.run({"update", "-p", "-r" + commits[0].id, "--", checked_path(path)});
    check_file_size(bytes.size());
    return bytes;
  }

  std::vector<Child> list(std::string_view revision, std::string_view directory) const override {
    std::vector<Child> files;
    std::set<std::string> seen;
    directory_log(revision, directory, [&](const Commit& commit) {
      for (const Change& change : commit.changes) {
        if (seen.insert(change.path).second && change.kind != Change::Kind::deleted) {
          files.push_back({.name = change.path, .revision = change.revision});
        }
      }
      return true;
    });
    return children_among(std::move(files), directory);
  }

  Blame blame(std::string_view revision, std::string_view path) const override {
    const std::string listing =
        cvs_.run({"annotate", "-F", "-r" + checked_number(revision), "--", checked_path(path)});
    std::vector<BlamedLine> lines;
    for (const std::string_view line : split_lines(listing)) {
      lines.push_back({std::string(line.substr(0, line.find(' ')))});
    }
    return blame_with_log(*this, revision, path, lines);
  }

 private:
  bool is_directory(std::string_view path) const {
    std::error_code ignored;
    return fs::is_directory(top_ / checked_path(path), ignored);
  }

  // Lines are "/NAME/REVISION/..." and "D/NAME/..."; those of Entries.Log have "A " or "R " before them.
  void add_entries(std::string_view directory, bool recursive, Entries& entries) const {
    std::error_code ignored;
    for (const char* name : {"CVS/Entries", "CVS/Entries.Log"}) {
      if (!fs::is_regular_file(top_ / directory / name, ignored)) continue;
      const std::string text = read_file(top_ / directory / name);
      for (const std::string_view line : split_lines(text)) {
        const std::vector<std::string_view> fields = split(line, '/');
        if (fields.size() < 3 || fields[1].empty() || !is_plain_path(fields[1]) || line.starts_with('R'))
          continue;
        const std::string path = join_path(directory, fields[1]);
        if (is_cvs_number(fields[2])) entries[path] = fields[2];
        if (recursive && fields[0].ends_with('D') && !fs::is_symlink(top_ / path, ignored)) {
          add_entries(path, true, entries);
        }
      }
    }
  }

  std::vector<CvsFile> log(std::string_view path) const {
    const std::string_view directory = is_directory(path) ? path : directory_of(path);
    std::error_code ignored;
    if (!fs::exists(top_ / directory / "CVS/Entries", ignored)) return {};
    Arguments arguments{"log", "--"};
    if (!path.empty()) arguments.push_back(checked_path(path));
    const CommandResult result = cvs_.attempt(arguments);
    // Being quiet, it says nothing of a file that it does not know.
    if (result.status != 0 && !trim(result.errors).empty()) cvs_.fail(result.errors);
    return parse_cvs_log(result.output);
  }

  CvsFile log_of(std::string_view path) const {
    std::vector<CvsFile> files = is_directory(path) ? std::vector<CvsFile>{} : log(path);
    return files.empty() ? CvsFile{} : std::move(files.front());
  }

  std::vector<Commit> commits_below(std::string_view directory) const {
    Entries entries;
    add_entries(directory, true, entries);
    std::vector<CvsFile> files = log(directory);
    for (CvsFile& file : files) {
      if (const auto entry = entries.find(file.path); entry != entries.end()) file.head = entry->second;
    }
    return group_into_commits(files);
  }

  fs::path top_;
  std::string root_;
  Client cvs_;
};

}  // namespace

std::unique_ptr<Repository> open_cvs(const Location& location, const Options& options) {
  return std::make_unique<Cvs>(location, options);
}

}  // namespace descry::vcs
