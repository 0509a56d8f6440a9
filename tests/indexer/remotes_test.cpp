#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "fixture/indexed_tree.h"
#include "http/server.h"
#include "indexer/keeper.h"

namespace descry::test {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

// Both forges' list APIs, one repository to a page, and the repositories over Git's plain HTTP protocol.
class Forge {
 public:
  explicit Forge(const IndexedTree& tree) : files_(tree.scratch() / "forge") {
    tree.shell(
        "mkdir ../forge; cd ../forge; for name in one two; do git init -q $name; cd $name; echo needle > "
        "$name.txt;"
        "git add .; git commit -qm 1; git update-server-info; cd ..; done");
    server_.start(
        [this](const http::Request& request, const Cancellation& stop) { return answer(request, stop); });
  }

  std::string origin() const { return fmt::format("http://127.0.0.1:{}", server_.port()); }

  std::atomic<int> lists = 0;
  std::atomic<bool> is_limited = false;
  std::atomic<bool> leads_elsewhere = false;
  std::atomic<bool> hangs = false;

 private:
  http::Response answer(const http::Request& request, const Cancellation& stop) {
    while (hangs && !stop.cancelled()) std::this_thread::sleep_for(5ms);
    if (request.path.find("/.git/") != std::string::npos) {
      const fs::path file = files_ / request.path.substr(1);
      return fs::exists(file) ? http::Response{.body = read_file(file)} : http::Response{.status = 404};
    }
    ++lists;
    if (request.header("authorization") != "Bearer secret-token") return {.status = 401};
    if (is_limited)
      return {.status = 403,
              .headers = {{"X-RateLimit-Remaining", "0"}, {"X-RateLimit-Reset", "9999999999"}}};
    if (request.path != "/orgs/acme/repos" && request.path != "/groups/acme/projects") return {.status = 404};
    const bool is_last = request.parameter("page") == "2";
    http::Response page{.body = fmt::format(R"([{{"name": "{0}", "path_with_namespace": "acme/sub/{0}",
      "clone_url": "{1}/{0}/.git", "http_url_to_repo": "{1}/{0}/.git"}}])",
                                            is_last ? "two" : "one", origin())};
    const std::string host = leads_elsewhere ? fmt::format("http://localhost:{}", server_.port()) : origin();
    if (!is_last)
      page.headers = {{"Link", fmt::format(R"(<{0}{1}?page=2>; rel="next", <{0}{1}?page=2>; rel="last")",
                                           host, request.path)}};
    return page;
  }

  fs::path files_;
  http::Server server_{"127.0.0.1", 0};
};

void configure(IndexedTree& tree, const Forge& forge, std::string_view section) {
  tree.config() = config::parse(
      fmt::format("{}\napi = '{}'\ntoken = 'secret-token'", section, forge.origin()), "descry.toml");
}

TEST(Remotes, AreMirroredAndKeepTheirLastIndexWhenTheyFail) {
  IndexedTree tree;
  tree.shell("git init -qb trunk ../remote; cd ../remote; echo needle > a; git add .; git commit -qm 1");
  tree.config().indexing.projects = {{.name = "mirror", .path = "mirror", .url = tree.scratch() / "remote"}};
  tree.update({.fetch_remotes = true});
  tree.shell("cd ../remote; echo needle > b; git add .; git commit -qm 2");
  tree.update({.fetch_remotes = true});
  tree.shell("mv ../remote ../gone");
  EXPECT_EQ(tree.update({.fetch_remotes = true}).problems.size(), 1U);
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("mirror/a"), Key("mirror/b")));
  EXPECT_TRUE(fs::is_empty(tree.root()));
}

TEST(Remotes, AGitHubOrganizationIsListedPageByPageAndItsRateLimitIsKept) {
  IndexedTree tree;
  Forge forge(tree);
  configure(tree, forge, "[[github]]\norganization = 'acme'");
  EXPECT_TRUE(tree.update({.fetch_remotes = true}).problems.empty());
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("one/one.txt"), Key("two/two.txt")));

  forge.is_limited = true;
  EXPECT_THAT(tree.update({.fetch_remotes = true}).problems.at(0).reason, HasSubstr("rate limit"));
  const int lists = forge.lists;
  tree.update({.fetch_remotes = true});
  EXPECT_EQ(forge.lists, lists);
  EXPECT_EQ(tree.search("needle").size(), 2U);
  EXPECT_EQ(tree.shell("grep -rl secret-token ../data || true"), "");
}

TEST(Remotes, AGitLabGroupTakesInSubgroupsAndItsTokenGoesNowhereElse) {
  IndexedTree tree;
  Forge forge(tree);
  configure(tree, forge, "[[gitlab]]\ngroup = 'acme'\nprefix = 'lab-'");
  tree.update({.fetch_remotes = true});
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("lab-sub-one/one.txt"), Key("lab-sub-two/two.txt")));

  forge.leads_elsewhere = true;
  forge.lists = 0;
  EXPECT_THAT(tree.update({.fetch_remotes = true}).problems.at(0).reason, HasSubstr("an address outside"));
  EXPECT_EQ(forge.lists, 1);
  EXPECT_EQ(tree.search("needle").size(), 2U);
}

TEST(Remotes, AHangingOneDelaysNeitherSavedFilesNorShuttingDown) {
  IndexedTree tree;
  Forge forge(tree);
  tree.write("local/a", "");
  tree.config().indexing.projects = {{.name = "local", .path = "local"},
                                     {.name = "one", .path = "one", .url = forge.origin() + "/one/.git"}};
  tree.update({.fetch_remotes = true});
  forge.hangs = true;
  indexer::Keeper keeper(tree.data(), tree.config());
  tree.write("local/b", "needle");
  keeper.request({}).get();
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("local/b"), Key("one/one.txt")));
}

}  // namespace
}  // namespace descry::test
