#include "vcs/git_blame.h"

#include <map>

#include "base/text.h"
#include "base/unicode.h"
#include "vcs/git_client.h"

namespace descry::vcs {
namespace {

// Git writes an unusual path as a C string.
std::string unquote(std::string_view path) {
  if (!path.starts_with('"')) return std::string(path);
  constexpr std::string_view letters = "abtnvfr";  // For the characters 7 to 13.
  std::string plain;
  for (size_t i = 1; i + 1 < path.size(); ++i) {
    if (path[i] != '\\') {
      plain += path[i];
    } else if (is_ascii_digit(path[++i])) {
      plain += static_cast<char>(std::stoi(std::string(path.substr(i, 3)), nullptr, 8));
      i += 2;
    } else {
      const size_t letter = letters.find(path[i]);
      plain += letter == std::string_view::npos ? path[i] : static_cast<char>('\a' + letter);
    }
  }
  return plain;
}

// Git gives up on a commit that it lacks, as a shallow clone may, so only those that exist are named.
Arguments ignore_options(const Client& git, std::string_view list) {
  std::string names;
  for (const std::string_view line : split_lines(list)) {
    const std::string_view id = trim(line.substr(0, line.find('#')));
    if (is_object_id(id)) names.append(id).append("^{commit}\n");
  }
  Arguments options;
  if (names.empty()) return options;
  const std::string found = git.run({"cat-file", "--batch-check=%(objectname)"}, names);
  for (const std::string_view id : split_lines(found)) {
    if (is_object_id(id)) options.push_back("--ignore-rev=" + std::string(id));
  }
  return options;
}

// Each run of lines is "COMMIT OLD-LINE NEW-LINE COUNT", the commit's details the first time that it is
// seen, perhaps "previous COMMIT PATH", and last "filename PATH".
class BlameParser {
 public:
  void take(std::string_view line) {
    if (commit_ == nullptr) {
      begin_run(split(line, ' '));
      return;
    }
    const std::string_view key = line.substr(0, line.find(' '));
    const std::string_view value = line.substr(std::min(key.size() + 1, line.size()));
    if (key == "author") commit_->author_name = to_valid_utf8(value);
    if (key == "author-mail" && value.size() >= 2) {
      commit_->author_email = to_valid_utf8(value.substr(1, value.size() - 2));
    }
    if (key == "author-time") commit_->time = parse_integer(value).value_or(0);
    if (key == "committer-time") commit_->commit_time = parse_integer(value).value_or(0);
    if (key == "summary") commit_->message = to_valid_utf8(value);
    if (key == "previous") previous_ = value;
    if (key == "filename") end_run(unquote(value));
  }

  Blame finish() { return std::move(blame_); }

 private:
  void begin_run(const std::vector<std::string_view>& fields) {
    commit_ = &commits_[std::string(fields.at(0))];
    commit_->id = fields[0];
    old_line_ = parse_integer(fields.at(1)).value();
    new_line_ = parse_integer(fields.at(2)).value();
    count_ = parse_integer(fields.at(3)).value();
    previous_.clear();
  }

  Change change_of(const std::string& path) const {
    if (previous_.empty()) return {Change::Kind::added, path};
    const size_t space = previous_.find(' ');
    Change change{.path = path, .old_revision = previous_.substr(0, space)};
    if (std::string old_path = unquote(previous_.substr(space + 1)); old_path != path) {
      change.kind = Change::Kind::renamed;
      change.old_path = std::move(old_path);
    }
    return change;
  }

  void end_run(const std::string& path) {
    const auto [origin, is_new] = origins_.emplace(commit_->id + path, blame_.origins.size());
    if (is_new) blame_.origins.emplace_back(*commit_).changes = {change_of(path)};
    blame_.lines.resize(std::max<size_t>(blame_.lines.size(), new_line_ - 1 + count_));
    for (uint32_t i = 0; i < count_; ++i) blame_.lines[new_line_ - 1 + i] = {origin->second, old_line_ + i};
    commit_ = nullptr;
  }

  Blame blame_;
  std::map<std::string, Commit> commits_;
  std::map<std::string, uint32_t> origins_;
  Commit* commit_ = nullptr;
  std::string previous_;
  uint32_t old_line_ = 0;
  uint32_t new_line_ = 0;
  uint32_t count_ = 0;
};

}  // namespace

Blame git_blame(const Client& git, const std::string& commit, const std::string& path,
                std::string_view ignore_list) {
  // The configured ignore file could be any file on this machine, and Git's errors would quote it.
  Arguments arguments{"blame", "--incremental", "--no-textconv", "--no-ignore-revs-file", "--encoding=UTF-8"};
  for (std::string& option : ignore_options(git, ignore_list)) arguments.push_back(std::move(option));
  arguments.insert(arguments.end(), {commit, "--", path});
  BlameParser parser;
  git.stream(arguments, '\n', [&](std::string_view line) {
    parser.take(line);
    return true;
  });
  return parser.finish();
}

}  // namespace descry::vcs
