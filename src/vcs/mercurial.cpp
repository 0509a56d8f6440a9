#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"
#include "vcs/adapters.h"
#include "vcs/git_client.h"

namespace descry::vcs {
namespace {

// In the layout that stream_commits() reads.
constexpr const char* commit_template =
    R"(--template=\x01{node}\0{ifeq(p1.rev, -1, "", p1.node)} {ifeq(p2.rev, -1, "", p2.node)}\0)"
    R"({author|person}\0{ifcontains("@", author, author|email)}\0{word(0, date|hgdate)}\0{word(0, date|hgdate)}\0)"
    R"({sub(r"\x00", "", desc)}\0{file_adds % "A\0{file}\0"}{file_mods % "M\0{file}\0"})"
    R"({file_dels % "D\0{file}\0"}{file_copies % "C\0{source}\0{name}\0"})";

std::string checked_node(std::string_view revision) {
  return checked_revision(revision, is_object_id(revision));
}

std::string pattern_for(std::string_view path) { return "path:" + checked_path(path); }

std::string read_if_present(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) ? read_file(path) : "";
}

// Mercurial writes caches into any repository that it reads. So it is given a stand-in, whose store is a
// link to the real one, and which has no configuration.
void make_stand_in(const fs::path& real, const fs::path& stand_in) {
  std::error_code failure;
  fs::create_directories(stand_in, failure);
  const FileLock lock = FileLock::acquire(stand_in / "stand-in.lock");
  const auto link = [&](const fs::path& target) {
    const fs::path name = stand_in / target.filename();
    if (fs::read_symlink(name, failure) == target) return;
    fs::remove(name, failure);
    fs::create_symlink(target, name, failure);
  };
  link(real / trim(read_if_present(real / "sharedpath")) / "store");
  for (const char* name : {"dirstate", "bookmarks", "localtags"}) link(real / name);

  const std::string listed = read_file(real / "requires");
  std::string requirements;
  for (const std::string_view name : split_lines(listed)) {
    if (name != "shared" && name != "relshared") requirements.append(name).append("\n");
  }
  if (read_if_present(stand_in / "requires") != requirements) {
    write_file_atomically(stand_in / "requires", requirements);
  }
}

Command mercurial_command(const fs::path& stand_in) {
  Command command{
      {"hg", "--noninteractive"}, stand_in, {"HGPLAIN=1", "HGRCPATH=", "HGRCSKIPREPO=1", "HGENCODING=utf-8"}};
  // A repository's requirements can load these, and they download files.
  for (const std::string_view extension : {"git", "largefiles", "lfs"}) {
    command.arguments.push_back(fmt::format("--config=extensions.{}=!", extension));
  }
  return command;
}

class Mercurial final : public Repository {
 public:
  Mercurial(const Location& location, const Options& options)
      : metadata_(fs::absolute(location.root) / ".hg"),
        hg_(mercurial_command(options.scratch), options.time_limit) {
    make_stand_in(metadata_, options.scratch / ".hg");
  }

  Facts facts() const override {
    Facts facts{.branch = to_valid_utf8(trim(read_if_present(metadata_ / "branch")))};
    if (facts.branch.empty()) facts.branch = "default";
    const std::string settings = read_if_present(metadata_ / "hgrc");
    for (const std::string_view line : split_lines(settings)) {
      const size_t equals = line.find('=');
      if (equals != std::string_view::npos && trim(line.substr(0, equals)) == "default") {
        facts.parent = without_credentials(trim(line.substr(equals + 1)));
      }
    }
    return facts;
  }

  Checkout checked_out(std::string_view /*path*/) const override {
    std::string node = hg_.run({"log", "--rev=.", "--template={node}"});
    if (node.find_first_not_of('0') == std::string::npos) node.clear();
    return {std::move(node)};
  }

  std::optional<std::string> resolve(std::string_view name, std::string_view /*path*/) const override {
    if (name.empty()) return std::nullopt;
    std::string symbol;
    for (const char byte : name) symbol += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    const std::string node =
        hg_.run({"log", fmt::format("--rev=present('{}') & all()", symbol), "--template={node}"});
    return is_object_id(node) ? std::optional(node) : std::nullopt;
  }

  std::vector<Tag> tags(std::string_view revision, std::string_view /*path*/) const override {
    const std::string listing = hg_.run({"log", "--rev=tag() & ::" + checked_node(revision),
                                         R"(--template={tags % "{node}\t{word(0, date|hgdate)}\t{tag}\n"})"});
    std::vector<Tag> tags;
    for (const std::string_view line : split_lines(listing)) {
      const std::vector<std::string_view> fields = split(line, '\t');
      if (fields.at(2) == "tip") continue;
      tags.push_back(
          {to_valid_utf8(fields[2]), std::string(fields[0]), parse_integer(fields[1]).value_or(0)});
    }
    return tags;
  }

  void file_log(std::string_view revision, std::string_view path, const CommitVisitor& visit) const override {
    if (!has_file(revision, path)) return;
    log({"--follow", "--rev=" + checked_node(revision), "--", pattern_for(path)},
        following_file(path, visit));
  }

  void directory_log(std::string_view revision, std::string_view path,
                     const CommitVisitor& visit) const override {
    Arguments selection{fmt::format("--rev=reverse(::{})", checked_node(revision))};
    if (!path.empty()) selection.insert(selection.end(), {"--removed", "--", pattern_for(path)});
    log(selection, below_directory(path, visit));
  }

  void walk(std::string_view tip, const std::vector<std::string>& known,
            const CommitVisitor& visit) const override {
    std::string range = "--rev=::" + checked_node(tip);
    for (const std::string& node : known) range += fmt::format(" - ::id({})", checked_node(node));
    log({range}, visit);
  }

  std::optional<Commit> commit(std::string_view revision, std::string_view /*path*/) const override {
    std::optional<Commit> found;
    log({fmt::format("--rev=id({})", checked_node(revision))}, [&](Commit& commit) {
      found = std::move(commit);
      return false;
    });
    return found;
  }

  std::optional<std::string> read(std::string_view revision, std::string_view path) const override {
    if (!has_file(revision, path)) return std::nullopt;
    std::string bytes = hg_.run({"cat", "--rev=" + checked_node(revision), "--", pattern_for(path)});
    check_file_size(bytes.size());
    return bytes;
  }

  std::vector<Child> list(std::string_view revision, std::string_view directory) const override {
    return children_among(files_at(revision, directory), directory);
  }

  Blame blame(std::string_view revision, std::string_view path) const override {
    const std::string listing =
        hg_.run({"annotate", "--text", "--rev=" + checked_node(revision),
                 R"(--template={lines % "{node} {lineno}\n"})", "--", pattern_for(path)});
    std::vector<BlamedLine> lines;
    for (const std::string_view line : split_lines(listing)) {
      const std::vector<std::string_view> fields = split(line, ' ');
      lines.push_back(
          {std::string(fields.at(0)), static_cast<uint32_t>(parse_integer(fields.at(1)).value_or(0))});
    }
    return blame_with_log(*this, revision, path, lines);
  }

 private:
  // The file at `path`, or all that is below a directory of that name. Sizes would mean unpacking each.
  std::vector<Child> files_at(std::string_view revision, std::string_view path) const {
    const CommandResult listed =
        hg_.attempt({"files", "--print0", "--rev=" + checked_node(revision), "--", pattern_for(path)});
    if (listed.status > 1) hg_.fail(listed.errors);
    std::vector<Child> files;
    for (const std::string_view name : split(listed.output, '\0')) {
      if (!name.empty()) files.push_back({std::string(name)});
    }
    return files;
  }

  bool has_file(std::string_view revision, std::string_view path) const {
    const std::vector<Child> files = files_at(revision, path);
    return files.size() == 1 && files.front().name == path;
  }

  void log(const Arguments& selection, const CommitVisitor& visit) const {
    Arguments arguments{"log", commit_template};
    arguments.insert(arguments.end(), selection.begin(), selection.end());
    stream_commits(hg_, arguments, [&](Commit& commit) {
      pair_renames(commit.changes);
      return visit(commit);
    });
  }

  fs::path metadata_;
  Client hg_;
};

}  // namespace

std::unique_ptr<Repository> open_mercurial(const Location& location, const Options& options) {
  return std::make_unique<Mercurial>(location, options);
}

}  // namespace descry::vcs
