#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "fixture/indexed_tree.h"
#include "indexer/keeper.h"
#include "service/files.h"
#include "support/rounds.h"

namespace descry::test {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;
using ::testing::ThrowsMessage;

// Returns the paths that it touched.
std::vector<std::string> edit_at_random(const IndexedTree& tree, std::mt19937& random) {
  const auto directory = [&] {
    return fmt::format("p{}/{}", random() % 2, std::array{"a", "a.b", "a/b"}.at(random() % 3));
  };
  const auto file = [&] {
    return fmt::format("{}/{}.{}", directory(), random() % 3, random() % 2 == 0 ? "c" : "txt");
  };
  const unsigned action = random() % 10;
  const std::string from = action == 9 || action == 7 ? directory() : file();
  const std::string to = action == 9 ? directory() : file();
  std::error_code impossible;
  if (action < 6) {
    // An edit that keeps both size and date.
    const auto date = fs::last_write_time(tree.root() / from, impossible);
    tree.write(from, fmt::format("int word{};\n", random() % 10));
    if (!impossible) fs::last_write_time(tree.root() / from, date);
    return {from.substr(0, impossible ? from.find('/', 3) : from.size())};
  }
  if (action < 8) fs::remove_all(tree.root() / from);
  if (action >= 8) fs::rename(tree.root() / from, tree.root() / to, impossible);
  return {from, to};
}

TEST(Update, AfterAnyEditsAnswersAsAFreshIndexDoes) {
  for (unsigned seed = 0; seed < rounds(6); ++seed) {
    std::mt19937 random(seed);
    IndexedTree tree;
    tree.config().indexing.directories_are_projects = seed % 2 == 0;
    tree.write("p0/kept", "");
    tree.write("p1/kept", "");
    tree.update();
    for (int step = 0; step < 15; ++step) {
      std::vector<std::string> changed;
      for (unsigned edits = 1 + random() % 4; edits > 0; --edits) {
        for (std::string& path : edit_at_random(tree, random)) changed.push_back(std::move(path));
      }
      tree.update(random() % 2 == 0 ? indexer::UpdateOptions{.changed_paths = changed}
                                    : indexer::UpdateOptions{});
      ASSERT_EQ(tree.dump(), tree.dump_of_fresh_index()) << "seed " << seed << ", step " << step;
      std::string expected = tree.shell("grep -rl word3 . | cut -c3- | LC_ALL=C sort");
      std::string found;
      for (const auto& hit : tree.search("defs:word3 OR word3")) found += hit.first + '\n';
      ASSERT_EQ(found, expected) << "seed " << seed << ", step " << step;
      ASSERT_LT(tree.data().read_manifest().segments.size(), 5U);
    }
  }
}

TEST(Update, ReadsOnlyWhatChangedAndStoresEachContentOnce) {
  IndexedTree tree;
  tree.write("a.c", "int same;\n");
  tree.write("b/a.c", "int same;\n");
  std::this_thread::sleep_for(50ms);
  EXPECT_EQ(tree.update().files_analysed, 1U);
  EXPECT_FALSE(tree.update().published);
  tree.shell("mv b c && echo 'int other;' > d.c");
  EXPECT_EQ(tree.update().files_analysed, 1U);
  EXPECT_THAT(tree.search("same"), ElementsAre(Key("a.c"), Key("c/a.c")));

  tree.update({.flags = {.ignore = {{"d:c"}}}});
  tree.update();
  EXPECT_THAT(tree.search("same"), ElementsAre(Key("a.c")));
  tree.update({.flags = {.extensions = {{"c=plain"}}}});
  EXPECT_TRUE(tree.search("defs:same").empty());
}

TEST(Update, AListingLargerThanItsMemoryGivesTheSameIndex) {
  IndexedTree tree;
  tree.config().indexing.directories_are_projects = true;
  const auto write = [&](unsigned number, unsigned content) {
    tree.write(fmt::format("p{}/{}/file_{}.c", number % 3, number % 2 == 0 ? "many" : std::to_string(number),
                           number),
               fmt::format("int word{};\n", content));
  };
  const indexer::UpdateOptions cramped{.memory_budget = 32 << 10};
  for (unsigned number = 0; number < 1500; ++number) write(number, number % 40);
  EXPECT_EQ(tree.update(cramped).files_analysed, 40U);
  EXPECT_EQ(tree.dump(), tree.dump_of_fresh_index());

  for (unsigned number = 0; number < 1600; number += 7) write(number, 30 + number % 15);
  EXPECT_EQ(tree.update(cramped).files_analysed, 5U);
  EXPECT_EQ(tree.dump(), tree.dump_of_fresh_index());
}

TEST(Update, LeavesOutWhatGitIgnoresUnlessItIsKept) {
  IndexedTree tree;
  for (const char* path :
       {"a.c", ".env", "build/out.o", "build/gen/a.h", "tracked.log", "old~", "nested/secret"})
    tree.write(path, "needle\n");
  tree.write(".gitignore", ".env\nbuild/\n*.log\n");
  tree.write("nested/.gitignore", "secret\n");
  tree.shell("git init -q . && git add -f tracked.log && git init -q nested");
  tree.update();
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("a.c"), Key("tracked.log")));
  tree.config().indexing.files.keep = {"build/gen"};
  tree.update();
  tree.update({.changed_paths = {{".env", "build/out.o", "nested/secret"}}});
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("a.c"), Key("build/gen/a.h"), Key("tracked.log")));
}

TEST(Update, ShowsLinksWithoutFollowingThemAndSaysWhatItSkips) {
  IndexedTree tree;
  tree.write("a/real", "needle\n");
  tree.write("odd \xFF\n%25#", "needle\n");
  tree.shell(
      "mkdir b ../outside; echo needle > ../outside/file; ln -s .. ../outside/up; ln -s ../b a/toB; ln -s "
      "../a b/toA;"
      "ln -s . self; ln -s ../outside out; mkfifo pipe; truncate -s 300M huge");
  const indexer::Summary summary = tree.update();
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("a/real"), Key("odd \xFF\n%25#")));
  EXPECT_THAT(tree.search("path:huge"), ElementsAre(Key("huge")));
  ASSERT_EQ(summary.problems.size(), 2U);
  EXPECT_THAT(summary.problems[0].reason, HasSubstr("larger than the limit"));
  EXPECT_EQ(summary.problems[1].path, "pipe");
  EXPECT_EQ(service::open_file(tree.session(), "out").note(), "../outside");

  tree.config().indexing.symlink_targets = {tree.scratch() / "outside"};
  tree.update();
  EXPECT_THAT(tree.search("needle path:out"), ElementsAre(Key("out/file")));
}

TEST(Update, TriesDefinitionsAgainOnceCtagsIsThere) {
  IndexedTree tree;
  tree.write("a.java", "class Needle {}\n");
  tree.config().indexing.ctags = "no-such-ctags";
  EXPECT_THAT(tree.update().problems.at(0).reason, HasSubstr("ctags"));
  EXPECT_EQ(tree.update().files_analysed, 0U);
  EXPECT_EQ(tree.search("Needle").size(), 1U);
  tree.config().indexing.ctags = "ctags";
  EXPECT_TRUE(tree.update().problems.empty());
  EXPECT_EQ(tree.search("defs:Needle").size(), 1U);
}

TEST(Projects, ComeAndGoWithTheirDirectoriesButSurviveAnUnmount) {
  IndexedTree tree;
  for (const char* path : {"emptied/a", "removed/a", "alone/a", "stray"}) tree.write(path, "needle\n");
  tree.config().indexing.directories_are_projects = true;
  EXPECT_EQ(tree.update().problems.at(0).path, "stray");
  tree.config().indexing.directories_are_projects.reset();

  tree.shell("rm -r emptied/a removed stray; echo needle > alone/b");
  tree.update({.only_projects = {"alone"}});
  EXPECT_EQ(tree.search("needle").size(), 4U);
  EXPECT_THAT(tree.update().problems.at(0).reason, HasSubstr("suddenly empty"));
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("alone/a"), Key("alone/b"), Key("emptied/a")));
  tree.update({.drop_projects = {"alone"}});
  tree.update();
  EXPECT_EQ(tree.search("needle").size(), 1U);
  tree.update({.restore_projects = {"alone"}});
  tree.shell("rm -r *");
  tree.update();
  EXPECT_EQ(tree.search("needle").size(), 3U);
}

TEST(Revisions, ShareBlobsAndFollowForcePushesAndDeletions) {
  IndexedTree tree;
  tree.shell(
      "git init -qb main .; echo same > same; ln -s same link; for n in 1 2 3; do echo needle$n > a; git add "
      ".; git commit -qm $n; git tag v$n; done;"
      "git branch topic v1; echo needle4 > a");
  tree.config().indexing.revisions = {"v*", "topic"};
  EXPECT_EQ(tree.update().files_analysed, 5U);
  EXPECT_EQ(tree.search("needle"), (Hits{{"a", {1}}}));
  EXPECT_EQ(tree.search("needle rev:*"), (Hits{{"a", {1, 1, 1, 1}}}));
  EXPECT_EQ(tree.search("same rev:*"), (Hits{{"same", {1}}}));
  EXPECT_EQ(tree.search("needle2 rev:v2").size(), 1U);
  EXPECT_TRUE(tree.search("needle2 rev:topic").empty());

  for (const char* change : {"git branch -f topic v3", "git tag -d v1", "git commit -qam 4; git tag v4",
                             "git branch -D topic; git checkout -q v2"}) {
    tree.shell(change);
    EXPECT_EQ(tree.update().files_analysed, 0U) << change;
    EXPECT_EQ(tree.dump(), tree.dump_of_fresh_index()) << change;
  }
  EXPECT_THAT(tree.dump(), Not(HasSubstr("v1")));
}

TEST(DataDirectory, AForeignOneIsLeftAlone) {
  IndexedTree tree;
  tree.shell("mkdir ../data; echo mine > ../data/old.segment");
  EXPECT_THAT([&] { tree.update(); }, ThrowsMessage<Error>(HasSubstr("descry did not make")));
  EXPECT_EQ(tree.shell("ls ../data"), "old.segment\n");
}

TEST(Keeper, HasEveryEarlierChangeOnceItHasCaughtUp) {
  IndexedTree tree;
  tree.write("a/first", "needle\n");
  indexer::Keeper keeper(tree.data(), tree.config());
  keeper.request({}).get();
  for (const char* change :
       {"mkdir -p b/c; echo needle > b/c/new", "mv b moved", "echo needle > moved/c/later", "rm -r a",
        "git init -q .; echo later > .gitignore"}) {
    tree.shell(change);
    if (const auto update = keeper.catch_up()) update->get();
    ASSERT_EQ(tree.dump(), tree.dump_of_fresh_index()) << change;
  }
  EXPECT_THAT(tree.search("needle"), ElementsAre(Key("moved/c/new")));
}

TEST(Keeper, TellsASavedFileFromAChangeThatMayBringARepository) {
  IndexedTree tree;
  tree.write("a/first", "needle\n");
  std::atomic<bool> saw_more = false;
  indexer::Keeper keeper(tree.data(), tree.config(), {}, [&](const indexer::Keeper::Status& status) {
    if (!status.only_files_changed) saw_more = true;
  });
  keeper.request({}).get();
  EXPECT_TRUE(saw_more.exchange(false));
  for (const auto& [change, only_files] : {std::pair{"echo more >> a/first", true},
                                           {"mkdir a/.git", false},
                                           {"rm a/first", true},
                                           {"mkdir b", false}}) {
    tree.shell(change);
    if (const auto update = keeper.catch_up()) update->get();
    EXPECT_EQ(!saw_more.exchange(false), only_files) << change;
  }
}

}  // namespace
}  // namespace descry::test
