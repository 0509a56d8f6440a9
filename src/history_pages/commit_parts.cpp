#include "history_pages/commit_parts.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/time_format.h"
#include "html/code.h"
#include "html/format.h"

namespace descry::history_pages {
namespace {

struct Link {
  Range place;
  std::string url;
};

void fill(std::string& url, std::string_view hole, std::string_view value) {
  const std::string encoded = http::encode_component(value);
  for (size_t at = url.find(hole); at != std::string::npos; at = url.find(hole, at + encoded.size())) {
    url.replace(at, hole.size(), encoded);
  }
}

void add_links(std::string_view text, const RE2& pattern, const std::string& url, std::vector<Link>& links) {
  std::array<re2::StringPiece, 2> groups;
  const int count = pattern.NumberOfCapturingGroups() > 0 ? 2 : 1;
  for (size_t from = 0; from < text.size() && pattern.Match({text.data(), text.size()}, from, text.size(),
                                                            RE2::UNANCHORED, groups.data(), count);) {
    const auto begin = static_cast<uint32_t>(groups[0].data() - text.data());
    from = begin + std::max<size_t>(groups[0].size(), 1);
    if (groups[count - 1].empty()) continue;
    links.push_back({{begin, static_cast<uint32_t>(from)}, url});
    fill(links.back().url, "{}", {groups[count - 1].data(), groups[count - 1].size()});
  }
}

}  // namespace

std::string side_parameter(std::string_view path, std::string_view revision) {
  return std::string("/").append(path).append("@").append(revision);
}

std::string commit_url(const html::Links& links, std::string_view path, std::string_view revision) {
  return links.at(revision).to_path("commit", path);
}

std::string change_url(const html::Links& links, const history::Entry& entry, const vcs::Change& change) {
  const std::string before = entry.commit.revision_before(change);
  const std::string after = entry.commit.revision_after(change);
  if (before.empty() || after.empty()) return commit_url(links, entry.path, entry.commit.id);
  return links.to_path(
      "diff", change.path,
      {{"r1", side_parameter(change.path_before(), before)}, {"r2", side_parameter(change.path, after)}});
}

CommitWriter::CommitWriter(html::Page& page) : page_(page), settings_(page.session().config().history) {
  for (const config::MessageLink& link : settings_.links)
    patterns_.push_back(std::make_unique<RE2>(link.pattern));
}

CommitWriter::~CommitWriter() = default;

void CommitWriter::write_text(std::string_view text, std::span<const Range> marks) const {
  std::vector<Link> links;
  for (size_t i = 0; i < patterns_.size(); ++i) add_links(text, *patterns_[i], settings_.links[i].url, links);
  std::sort(links.begin(), links.end(), [](const Link& a, const Link& b) { return a.place < b.place; });
  const auto write_part = [&](Range part) { html::write_code(page_, text, part, {}, {marks}); };
  uint32_t written = 0;
  for (const Link& link : links) {
    if (link.place.begin < written) continue;
    write_part({written, link.place.begin});
    page_.write(R"(<a class="mention" href="{}" rel="noreferrer">)", link.url);
    write_part(link.place);
    page_.write("</a>");
    written = link.place.end;
  }
  write_part({written, static_cast<uint32_t>(text.size())});
}

void CommitWriter::write_author(const vcs::Commit& commit) const {
  if (settings_.author_url.empty() || commit.author_name.empty()) {
    page_.write(R"(<span title="{}">{}</span>)", commit.author(), commit.author_name);
    return;
  }
  const std::string& address = commit.author_email.empty() ? commit.author_name : commit.author_email;
  std::string url = settings_.author_url;
  fill(url, "{email}", address);
  fill(url, "{name}", commit.author_name);
  fill(url, "{user}", address.substr(0, address.find('@')));
  page_.write(R"(<a class="mention" href="{}" rel="noreferrer" title="{}">{}</a>)", url, commit.author(),
              commit.author_name);
}

void CommitWriter::write_tags(const history::Entry& entry) const {
  constexpr size_t most_shown = 5;
  for (size_t i = 0; i < entry.tags.size(); ++i) {
    if (i == most_shown) {
      page_.write("<details><summary>{}</summary>", html::format_count(entry.tags.size() - i, "more tag"));
    }
    page_.write(R"( <span class="badge revtags">{}</span>)", entry.tags[i]);
  }
  if (entry.tags.size() > most_shown) page_.write("</details>");
}

void CommitWriter::write_change(const vcs::Change& change, std::string_view url) const {
  page_.write(R"(<span class="change-kind" data-kind="{}">{}</span> )", name_of(change.kind),
              name_of(change.kind));
  if (!change.old_path.empty()) page_.write("{} → ", change.old_path);
  page_.write(R"(<a class="mention" href="{}">{}</a>)", url, change.path);
}

void CommitWriter::write_unlisted_changes(const history::Entry& entry) const {
  if (entry.unlisted_changes == 0) return;
  page_.write(R"(<li class="muted">{} that the index does not hold</li>)",
              html::format_count(entry.unlisted_changes, "file"));
}

void CommitWriter::write_hit(const history::Entry& entry, const history::Marker& marker) const {
  const vcs::Commit& commit = entry.commit;
  page_.write(R"(<div class="commit-hit"><a class="revision" href="{}">{}</a> <span class="muted">{} )",
              commit_url(page_.links(), entry.path, commit.id), vcs::abbreviate(commit.id),
              format_time(commit.time, "%F"));
  write_author(commit);
  page_.write(R"(</span> <span title="{}">)", commit.message);
  write_text(commit.summary(), marker.marks_in(commit.summary()));
  page_.write("</span>");
  for (const vcs::Change& change : commit.changes) {
    page_.write(R"( <a class="mention" href="{}">diff</a>)", change_url(page_.links(), entry, change));
  }
  for (const std::string_view line :
       split_lines(std::string_view(commit.message).substr(commit.summary().size()))) {
    const std::vector<Range> marks = marker.marks_in(line);
    if (marks.empty()) continue;
    page_.write(R"(<div class="message-line">)");
    write_text(line, marks);
    page_.write("</div>");
    break;
  }
  page_.write("</div>");
}

}  // namespace descry::history_pages
