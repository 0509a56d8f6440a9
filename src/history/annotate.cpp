#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/unicode.h"
#include "history/caches.h"
#include "history/diff.h"
#include "history/version.h"

namespace descry::history {
namespace {

using vcs::Blame;

// Whether a final line end is there should not change who wrote the last line.
std::string with_final_line_end(std::string_view text) {
  return std::string(text) + (text.empty() || text.ends_with('\n') ? "" : "\n");
}

// Carries a blame of `before` over to `after`, whose new lines go to `origin`.
void advance(Blame& blame, std::string_view before, std::string_view after, vcs::Commit origin) {
  const std::string old_text = with_final_line_end(before);
  const std::string new_text = with_final_line_end(after);
  const Diff diff = compare(old_text, new_text);
  const auto number = static_cast<uint32_t>(blame.origins.size());
  blame.origins.push_back(std::move(origin));
  std::vector<Blame::Line> lines;
  auto next = blame.lines.begin();
  for (const Edit& edit : diff.edits) {
    lines.insert(lines.end(), next, blame.lines.begin() + edit.before.begin);
    for (uint32_t line = edit.after.begin; line < edit.after.end; ++line) lines.push_back({number, line + 1});
    next = blame.lines.begin() + edit.before.end;
  }
  lines.insert(lines.end(), next, blame.lines.end());
  blame.lines = std::move(lines);
}

// Clients cut lines at the byte "\n", which is wrong for UTF-16 and for CR line ends. For those files the log
// is replayed on the decoded text.
Blame replay(const Subject& file, const std::vector<vcs::Commit>& log, const Version& last) {
  Blame blame;
  std::string text;
  for (auto commit = log.rbegin(); commit != log.rend(); ++commit) {
    file.access.session().cancellation().check();
    const std::string bytes = file.repository().read(commit->id, commit->changes.front().path).value_or("");
    std::string next =
        commit + 1 == log.rend() ? last.text : decode(file.access.session(), file.path, bytes).text;
    advance(blame, text, next, *commit);
    text = std::move(next);
  }
  return blame;
}

size_t line_count(std::string_view text) {
  return std::count(text.begin(), text.end(), '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

// With paths below the source root, and only the origins that have a line.
Blame as_permitted(const Blame& blame, const Access& access, const std::function<vcs::Commit()>& arrival) {
  Blame permitted;
  std::vector<std::optional<uint32_t>> numbers(blame.origins.size());
  std::vector<bool> is_hidden(blame.origins.size());
  std::map<std::string, uint32_t> numbers_by_name;
  for (const Blame::Line& line : blame.lines) {
    if (!numbers[line.origin]) {
      vcs::Commit origin = blame.origins[line.origin];
      is_hidden[line.origin] = !origin.id.empty() && !access.translate(origin.changes.front());
      if (is_hidden[line.origin]) origin = arrival();
      for (vcs::Change& change : origin.changes) change = access.translate(change).value();
      const std::string name = origin.id.empty() ? "" : origin.id + ' ' + origin.changes.front().path;
      const auto [named, is_new] = numbers_by_name.emplace(name, permitted.origins.size());
      if (is_new) permitted.origins.push_back(std::move(origin));
      numbers[line.origin] = named->second;
    }
    permitted.lines.push_back({*numbers[line.origin], is_hidden[line.origin] ? 0 : line.number});
  }
  return permitted;
}

}  // namespace

Annotation History::annotate(const service::Session& session, std::string_view path,
                             std::string_view revision) const {
  const Subject file = Subject::open(session, path, revision);
  Annotation annotation{read(session, path, revision)};
  const std::string& text = annotation.version.text;
  if (annotation.version.form != ContentForm::text) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("/{} is not text, so it has no lines to annotate", to_valid_utf8(file.path)));
  }

  // The checked-out revision is in the key because it lists the commits to pass over.
  const std::string key = fmt::format("{}{} {}", file.cache_key(), file.checkout.revision, hash64(text));
  const std::shared_ptr<const Blame> blame = caches_->blames.get(key, [&] {
    Version committed = committed_version(file).value_or(Version{});
    if (committed.form != ContentForm::text) committed = {};
    const size_t lines = line_count(committed.text);
    Blame made;
    if (lines > 0 && lines == line_count(committed.bytes) &&
        committed.bytes.find('\0') == std::string::npos) {
      made = file.repository().blame(file.revision, file.repository_path);
    }
    if (made.lines.size() != lines) made = replay(file, *caches_->file_log(file), committed);
    advance(made, made.lines.empty() ? "" : committed.text, text, {});
    return made;
  });

  // Lines from where the session may not look go to the commit that brought the file in.
  annotation.blame = as_permitted(*blame, file.access, [&] {
    const auto log = caches_->file_log(file);
    const auto hidden = std::find_if(log->begin(), log->end(), [&](const vcs::Commit& commit) {
      return !file.access.translate(commit.changes.front());
    });
    if (hidden == log->begin()) file.throw_absent();
    return *(hidden - 1);
  });
  return annotation;
}

}  // namespace descry::history
