// What pages need to know of the parts of the program that they cannot depend on.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "service/files.h"
#include "service/session.h"

namespace descry::html {

class Page;

struct Banner {
  std::string level;  // "success", "info", "warning" or "error".
  std::string text;
};

struct LastCommit {
  std::string id;  // Empty if it is not known.
  std::string summary;
  std::string author;
  int64_t time = 0;
};

using FileWriter = std::function<void(const service::File&)>;

using PathTest = std::function<bool(std::string_view path)>;

// Copied into each route. Any callback may be empty; they are called from many threads.
struct Site {
  std::string asset_version;  // Changes whenever the stylesheet or the script does.

  // Whether /history and annotation work for a file or directory. A page takes one test for all its paths.
  std::function<PathTest(const service::Session&)> has_history;
  // An `r=` value that will always show the file's indexed text, for permalinks; empty if there is none.
  // Called only when someone asks for a permalink.
  std::function<std::string(const service::Session&, std::string_view path)> commit_of;
  // For one page of results: what writes under each file those of its commits that the `hist:` terms match.
  std::function<FileWriter(Page&, const syntax::Query&)> commit_hits;
  // Above search results: a warning for each repository of the view that `hist:` terms cannot search.
  std::function<void(Page&, const syntax::Query&, const store::View&)> write_history_gaps;
  // One for each entry of an indexed directory.
  std::function<std::vector<LastCommit>(const Page&, std::string_view directory,
                                        std::span<const service::DirectoryEntry>)>
      last_commits;
  // On the home page: the way to a project's repositories, if it has any.
  std::function<void(Page&, const store::Project&)> write_repositories;
  // What administrators have said of a file or directory; usually empty.
  std::function<std::string(std::string_view path)> description_of;
  // The messages with a tag: "main", or the name of a permitted project or group.
  std::function<std::vector<Banner>(std::string_view tag)> banners;
};

}  // namespace descry::html
