// The parts of a commit that several pages show. Messages and names are always written as text.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "history/marker.h"
#include "history/results.h"
#include "html/page.h"

namespace re2 {
class RE2;
}

namespace descry::history_pages {

// How /diff names one side: "/PATH@REVISION".
std::string side_parameter(std::string_view path, std::string_view revision);

std::string commit_url(const html::Links& links, std::string_view path, std::string_view revision);
// The diff of a file that a commit changed, or the commit where the file has only one side.
std::string change_url(const html::Links& links, const history::Entry& entry, const vcs::Change& change);

// Must not outlive its page.
class CommitWriter {
 public:
  explicit CommitWriter(html::Page& page);
  ~CommitWriter();

  // With the links that the configuration asks for.
  void write_text(std::string_view text, std::span<const Range> marks = {}) const;
  void write_author(const vcs::Commit& commit) const;

  void write_tags(const history::Entry& entry) const;
  // Its kind and its paths, linked to `url`.
  void write_change(const vcs::Change& change, std::string_view url) const;
  void write_unlisted_changes(const history::Entry& entry) const;
  // Under a search result: its summary, and the first other line of its message that matches.
  void write_hit(const history::Entry& entry, const history::Marker& marker) const;

 private:
  html::Page& page_;
  const config::History& settings_;
  std::vector<std::unique_ptr<re2::RE2>> patterns_;  // One for each configured link.
};

}  // namespace descry::history_pages
