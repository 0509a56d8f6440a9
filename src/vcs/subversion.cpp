#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <pugixml.hpp>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"
#include "vcs/adapters.h"
#include "vcs/dates.h"

namespace descry::vcs {
namespace {

bool is_number(std::string_view text) {
  return !text.empty() && text.size() < 10 && std::all_of(text.begin(), text.end(), is_ascii_digit);
}

std::string checked_number(std::string_view revision) {
  return checked_revision(revision, is_number(revision));
}

// "/a%20b" for "a b", to follow a URL. The escapes also keep an "@" from starting a peg revision.
std::string url_suffix(std::string_view path) {
  std::string suffix = path.empty() ? "" : "/";
  for (const char byte : checked_path(path)) {
    const bool is_plain = is_ascii_word(byte) || byte == '/' || byte == '.';
    suffix += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return suffix;
}

std::string unescape(std::string_view url) {
  std::string text;
  for (size_t i = 0; i < url.size(); ++i) {
    const bool is_escape = url[i] == '%' && i + 2 < url.size();
    text += is_escape ? static_cast<char>(std::stoi(std::string(url.substr(i + 1, 2)), nullptr, 16)) : url[i];
    if (is_escape) i += 2;
  }
  return text;
}

// What follows `directory` in `path`, without the slash; nothing if it lies elsewhere.
std::optional<std::string_view> below(std::string_view directory, std::string_view path) {
  if (path == directory) return "";
  if (!path.starts_with(directory) || path[directory.size()] != '/') return std::nullopt;
  return path.substr(directory.size() + 1);
}

bool means_absent(std::string_view errors) {
  // No such path, revision or ancestor; not under version control; a directory.
  constexpr std::array codes{"160013", "160006", "170000", "195012", "155010", "195007", "160017"};
  return std::any_of(codes.begin(), codes.end(),
                     [&](const char* code) { return errors.find(code) != std::string_view::npos; });
}

// The working copy's top, as a place in the repository. It moves where a branch was copied from the trunk.
struct Top {
  std::string repository;  // A URL.
  std::string path;        // Unescaped, such as "/trunk"; "" for the repository's root.

  std::string url() const { return repository + url_suffix(path.empty() ? "" : path.substr(1)); }
  std::string url(std::string_view file, std::string_view revision) const {
    return fmt::format("{}{}@{}", url(), url_suffix(file), checked_number(revision));
  }

  // By convention, "tags" stands beside "trunk" and "branches". Nothing for another layout.
  std::optional<Top> tag_directory() const {
    const std::string directory = path + '/';
    const size_t end = std::min(directory.find("/trunk/"), directory.find("/branches/"));
    return end == std::string::npos ? std::nullopt
                                    : std::optional(Top{repository, path.substr(0, end) + "/tags"});
  }
};

using TagSources =
    std::map<std::string, int64_t, std::less<>>;  // The revision that each tag was copied from.
using ChangeTimes = std::map<int64_t, int64_t, std::greater<>>;  // By revision, newest first.

class Subversion final : public Repository {
 public:
  Subversion(const Location& location, const Options& options)
      : root_(location.root),
        svn_({{"svn", "--non-interactive", "--no-auth-cache"}, location.root, {"LC_ALL=C.UTF-8"}},
             options.time_limit),
        svnversion_({{"svnversion"}, location.root, {"LC_ALL=C.UTF-8"}}, options.time_limit) {}

  Facts facts() const override {
    const Top here = top({"."}).value_or(Top{});
    return {.branch = here.path,
            .parent = without_credentials(here.repository + here.path),
            .is_remote = !here.repository.starts_with("file:")};
  }

  // Each file of a working copy has a revision of its own, so a directory takes the newest below it.
  Checkout checked_out(std::string_view path) const override {
    const std::string target = "./" + checked_path(path);
    const Top here = top({"."}).value_or(Top{});
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(root_ / target, ignored))) return {"", here.repository + here.path};
    const std::string range = svnversion_.run({"--committed", "--", target});  // "4", "2:4M", "Unversioned".
    const std::string newest = range.substr(range.find(':') + 1);
    const std::string revision = newest.substr(0, newest.find_first_not_of("0123456789"));
    return {revision == "0" ? "" : revision, here.repository + here.path};
  }

  std::optional<std::string> resolve(std::string_view name, std::string_view path) const override {
    const std::string_view number = name.substr(name.starts_with('r') ? 1 : 0);
    if (is_number(number) && top_at(number)) return std::to_string(parse_integer(number).value());
    const Top here = top({"."}).value_or(Top{});
    const TagSources sources = tag_sources(here);
    const auto tag = sources.find(name);
    return tag == sources.end() ? std::nullopt : last_change(here.url(path, std::to_string(tag->second)));
  }

  // A tag belongs to the last change of the path that it took a copy of.
  std::vector<Tag> tags(std::string_view revision, std::string_view path) const override {
    const TagSources sources = tag_sources(top({"."}).value_or(Top{}));
    const std::optional<Top> then = sources.empty() ? std::nullopt : top_at(revision);
    if (!then) return {};
    const int64_t own = parse_integer(revision).value();
    int64_t newest = own;
    for (const auto& [name, source] : sources) newest = std::max(newest, source);
    ChangeTimes changes = change_times(then->url(path, revision), newest);
    // The path was removed or moved before the newest tag.
    if (changes.empty()) changes = change_times(then->url(path, revision), newest = own);

    std::vector<Tag> tags;
    for (const auto& [name, source] : sources) {
      const auto change = changes.lower_bound(source);
      if (source > newest || change == changes.end() || change->first > own) continue;
      tags.push_back({name, std::to_string(change->first), change->second});
    }
    return tags;
  }

  std::string tag_state(std::string_view path) const override {
    const std::optional<Top> directory = top({"."}).value_or(Top{}).tag_directory();
    return fmt::format("{} {}", directory ? last_change(directory->url()).value_or("") : "", path);
  }

  void file_log(std::string_view revision, std::string_view path, const CommitVisitor& visit) const override {
    // It may have been copied from outside the working copy, whose paths cannot name what came before.
    const CommitVisitor until_added = [&](Commit& commit) {
      const bool is_first = commit.changes.front().kind == Change::Kind::added;
      return visit(commit) && !is_first;
    };
    if (kind_of(revision, path) == "file") log(revision, path, {}, following_file(path, until_added));
  }

  void directory_log(std::string_view revision, std::string_view path,
                     const CommitVisitor& visit) const override {
    if (kind_of(revision, path) == "dir") log(revision, path, {}, below_directory(path, visit));
  }

  std::optional<Commit> commit(std::string_view revision, std::string_view /*path*/) const override {
    std::optional<Commit> found;
    log(revision, "", {"--limit=1"}, [&](Commit& commit) {
      if (commit.id == revision) found = std::move(commit);
      return false;
    });
    return found;
  }

  std::optional<std::string> read(std::string_view revision, std::string_view path) const override {
    const std::optional<Top> then = top_at(revision);
    std::optional<std::string> bytes =
        then ? run_if_present({"cat", "--", then->url(path, revision)}) : std::nullopt;
    if (bytes) check_file_size(bytes->size());
    return bytes;
  }

  std::vector<Child> list(std::string_view revision, std::string_view directory) const override {
    if (kind_of(revision, directory) != "dir") return {};
    const std::string url = top_at(revision).value_or(Top{}).url(directory, revision);
    const pugi::xml_document document = parse(svn_.run({"list", "--xml", "--", url}));
    std::vector<Child> children;
    for (const pugi::xml_node entry : document.child("lists").child("list").children("entry")) {
      children.push_back({entry.child_value("name"),
                          std::string_view(entry.attribute("kind").value()) == "dir",
                          parse_integer(entry.child_value("size"))});
    }
    return children;
  }

  Blame blame(std::string_view revision, std::string_view path) const override {
    const std::string url = top_at(revision).value_or(Top{}).url(path, revision);
    const pugi::xml_document document = parse(svn_.run({"blame", "--xml", "--force", "--", url}));
    std::vector<BlamedLine> lines;
    for (const pugi::xml_node entry : document.child("blame").child("target").children("entry")) {
      lines.push_back({entry.child("commit").attribute("revision").value()});
    }
    return blame_with_log(*this, revision, path, lines);
  }

 private:
  pugi::xml_document parse(std::string_view xml) const {
    pugi::xml_document document;
    if (!document.load_buffer(xml.data(), xml.size())) svn_.fail("its answer is not XML");
    return document;
  }

  std::optional<std::string> run_if_present(const Arguments& arguments) const {
    CommandResult result = svn_.attempt(arguments);
    if (result.status == 0) return std::move(result.output);
    if (!means_absent(result.errors)) svn_.fail(result.errors);
    return std::nullopt;
  }

  std::optional<Top> top(Arguments target) const {
    target.insert(target.begin(), {"info", "--xml"});
    const std::optional<std::string> xml = run_if_present(target);
    if (!xml) return std::nullopt;
    const pugi::xml_document document = parse(*xml);
    const pugi::xml_node entry = document.child("info").child("entry");
    if (!entry) return std::nullopt;
    const std::string path = unescape(entry.child_value("relative-url")).substr(1);  // After the "^".
    return Top{entry.child("repository").child_value("root"), path == "/" ? "" : path};
  }

  std::optional<Top> top_at(std::string_view revision) const {
    return top({"--revision=" + checked_number(revision), "."});
  }

  std::string kind_of(std::string_view revision, std::string_view path) const {
    const std::optional<Top> then = top_at(revision);
    if (!then) return {};
    const Arguments arguments{"info", "--show-item=kind", "--no-newline", "--", then->url(path, revision)};
    return run_if_present(arguments).value_or("");
  }

  std::optional<std::string> last_change(const std::string& url) const {
    return run_if_present({"info", "--show-item=last-changed-revision", "--no-newline", "--", url});
  }

  // Empty unless the path still exists in the revision `newest`.
  ChangeTimes change_times(const std::string& url, int64_t newest) const {
    const std::optional<std::string> xml =
        run_if_present({"log", "--xml", "--quiet", fmt::format("--revision={}:0", newest), "--", url});
    const pugi::xml_document document = parse(xml.value_or("<log/>"));
    ChangeTimes times;
    for (const pugi::xml_node entry : document.child("log").children("logentry")) {
      times.emplace(entry.attribute("revision").as_llong(),
                    parse_time(entry.child_value("date")).value_or(0));
    }
    return times;
  }

  // Of the tags that are copies of the working copy's top, or of a directory above it.
  TagSources tag_sources(const Top& here) const {
    const std::optional<Top> directory = here.tag_directory();
    const std::optional<std::string> xml = directory
                                               ? run_if_present({"log", "--xml", "--quiet", "--verbose",
                                                                 "--revision=0:HEAD", "--", directory->url()})
                                               : std::nullopt;
    if (!xml) return {};
    const pugi::xml_document document = parse(*xml);
    TagSources sources;
    for (const pugi::xpath_node& found : document.select_nodes("/log/logentry/paths/path[@action != 'M']")) {
      const pugi::xml_node changed = found.node();
      const std::string name = to_valid_utf8(below(directory->path, changed.child_value()).value_or(""));
      if (name.empty() || name.find('/') != std::string::npos) continue;
      sources.erase(name);
      const std::string_view source = changed.attribute("copyfrom-path").value();
      if (!source.empty() && below(source, here.path))
        sources[name] = changed.attribute("copyfrom-rev").as_llong();
    }
    return sources;
  }

  // The log names a copied directory, but not the files in it.
  void add_changes(const Top& here, pugi::xml_node entry, std::string_view path, Commit& commit) const {
    const std::string_view action = entry.attribute("action").value();
    Change change{.path = std::string(path), .old_revision = std::to_string(std::stoi(commit.id) - 1)};
    if (action != "M") change.kind = action == "D" ? Change::Kind::deleted : Change::Kind::added;
    const std::string_view source = entry.attribute("copyfrom-path").value();
    if (const auto old_path = below(here.path, source); old_path && !old_path->empty()) {
      change.kind = Change::Kind::copied;
      change.old_path = *old_path;
      change.old_revision = entry.attribute("copyfrom-rev").value();
    }
    if (std::string_view(entry.attribute("kind").value()) != "dir" || action == "D") {
      commit.changes.push_back(std::move(change));
    } else if (!source.empty()) {
      const std::string files = svn_.run({"list", "--recursive", "--", here.url(path, commit.id)});
      for (const std::string_view file : split_lines(files)) {
        if (file.ends_with('/')) continue;
        Change& inner = commit.changes.emplace_back(change);
        inner.path.append("/").append(file);
        if (!inner.old_path.empty()) inner.old_path.append("/").append(file);
      }
    }
  }

  // Leaves `here` where it was before this commit.
  Commit read_commit(pugi::xml_node entry, Top& here) const {
    Commit commit{.id = checked_number(entry.attribute("revision").value()),
                  .author_name = to_valid_utf8(entry.child_value("author")),
                  .time = parse_time(entry.child_value("date")).value_or(0),
                  .message = to_valid_utf8(trim(entry.child_value("msg")))};
    commit.commit_time = commit.time;
    std::string earlier_path = here.path;
    for (const pugi::xml_node changed : entry.child("paths").children("path")) {
      const std::string_view source = changed.attribute("copyfrom-path").value();
      if (const auto rest = below(changed.child_value(), here.path); rest && !source.empty()) {
        earlier_path = rest->empty() ? std::string(source) : fmt::format("{}/{}", source, *rest);
      } else if (const auto path = below(here.path, changed.child_value()); path && !path->empty()) {
        add_changes(here, changed, *path, commit);
      }
    }
    here.path = earlier_path;
    pair_renames(commit.changes);
    return commit;
  }

  void log(std::string_view revision, std::string_view path, Arguments options,
           const CommitVisitor& visit) const {
    std::optional<Top> here = top_at(revision);
    if (!here) return;
    options.insert(options.begin(), {"log", "--xml", "--verbose"});
    options.insert(options.end(), {"--", here->url(path, revision)});
    std::string xml;  // One entry at a time, so that a first page does not wait for the last.
    svn_.stream(options, '\n', [&](std::string_view line) {
      if (line.starts_with("<logentry")) xml.clear();
      xml.append(line).append("\n");
      if (!line.ends_with("</logentry>")) return true;
      Commit commit = read_commit(parse(xml).first_child(), *here);
      return visit(commit);
    });
  }

  fs::path root_;
  Client svn_;
  Client svnversion_;
};

}  // namespace

std::unique_ptr<Repository> open_subversion(const Location& location, const Options& options) {
  return std::make_unique<Subversion>(location, options);
}

}  // namespace descry::vcs
