// A source tree, its index and its pages, asked for without a socket.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "../html/plain_text.h"
#include "fixture/indexed_tree.h"
#include "html/site.h"
#include "http/message.h"
#include "service/service.h"

namespace descry::test {

using Files = std::map<std::string, std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class ServedTree {
 public:
  // `script` runs in the tree before it is indexed.
  explicit ServedTree(const Files& files, std::string_view configuration = "",
                      const std::string& script = "");

  // `url` is as in a link of a page.
  http::Response get(std::string_view url, http::Pairs headers = {}) const;
  std::string html(std::string_view url) const { return get(url).body; }
  std::string text(std::string_view url) const { return plain_text(html(url)); }
  std::string redirection(std::string_view url) const;
  const IndexedTree& tree() const { return tree_; }

  html::Site site;
  std::string base;
  service::Identity identity = service::Identity::owner();

 private:
  IndexedTree tree_;
  std::optional<service::Service> service_;
};

constexpr std::string_view with_projects = "[index]\nprojects = true\n";

std::string header_of(const http::Response& response, std::string_view name);
// What lies between each `before` and the `after` that follows it, as plain text.
std::vector<std::string> between(std::string_view html, std::string_view before, std::string_view after);
// Where the first link with exactly this text leads.
std::string link_called(std::string_view html, std::string_view text);

}  // namespace descry::test
