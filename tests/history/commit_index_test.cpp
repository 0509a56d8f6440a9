#include "fixture.h"
#include "history/database.h"
#include "history/mount.h"

namespace descry::history {
namespace {

using testing::ThrowsMessage;

class Commits : public Fixture {
 protected:
  Commits() {
    git.write("a.c", "one\n");
    first = git.commit("Fix the lock_order bug (#123)\n\nSeen in Köln and 東京.");
    git.write("src/b.c", "two\n");
    git.commit("Order the fix");
  }

  WorkingCopy git{root / "app"};
  std::string first;
};

TEST_F(Commits, HistTakesEveryFormOfTerm) {
  index();
  for (const std::string& query :
       Strings{"LOCK_ORDER", "\"fix the\"", "\"#123\"", "KÖLN", "東京", "lock*", "lock_ordre~", "/l.ck.*/",
               "\"bug fix\"~9", "\"2023-11-15\"", "fix -order", first, first.substr(0, 7)}) {
    EXPECT_THAT(files({.hist = query}), ElementsAre("app/a.c")) << query;
  }
  for (const char* query : {"lock", "\"lock_order 123\"", R"("a\" OR \"fix")"})
    EXPECT_THAT(files({.hist = query}), IsEmpty()) << query;
  EXPECT_THAT(files({.hist = "ada"}), ElementsAre("app/a.c", "app/src/b.c"));
  EXPECT_THAT(files({.line = "two hist:fix"}), ElementsAre("app/src/b.c"));
}

TEST_F(Commits, AreSearchedByMessageAuthorDateAndPathAcrossRepositories) {
  WorkingCopy other(root / "lib");
  other.write("c.c", "three\n");
  other({"add", "c.c"});
  other({"commit", "--author", "Émile <emile@example.org>", "--date", "1700100000 +0000", "-m", "Fix it"});
  index("[index]\nprojects = true");
  EXPECT_THAT(commits({.message = "FIX"}), ElementsAre("Order the fix", "Fix it", HasSubstr("lock_order")));
  EXPECT_THAT(commits({.message = "fix", .start = 1, .count = 1}), ElementsAre("Fix it"));
  EXPECT_THAT(commits({.message = "\"the fix\" ord*"}), ElementsAre("Order the fix"));
  EXPECT_THAT(commits({.message = "ada"}), IsEmpty());
  EXPECT_THAT(commits({.author = "émil"}), ElementsAre("Fix it"));
  EXPECT_THAT(commits({.path = "app/src"}), ElementsAre("Order the fix"));
  EXPECT_THAT(commits({.since = parse_date("2023-11-16"), .until = parse_date("2023-11-17")}),
              ElementsAre("Order the fix", "Fix it"));
  EXPECT_THAT(commits({.projects = {"lib"}}), ElementsAre("Fix it"));
  EXPECT_EQ(history.log(session(), "", {.count = 1, .needs_total = true}).total, 3);
  EXPECT_THAT([] { parse_date("2023-02-30"); }, ThrowsMessage<Error>(HasSubstr("write it like")));
}

TEST_F(Commits, UpdatesGiveTheSameAnswersAsAFreshIndex) {
  const auto answers = [&] {
    return std::vector{commits({}), files({.hist = "order"}), files({.hist = "rewritten"}),
                       files({.hist = "side"})};
  };
  const auto check = [&](uint64_t added) {
    EXPECT_EQ(index().commits_added, added);
    const std::vector<Strings> updated = answers();
    EXPECT_THAT(forget(data, ""), ElementsAre("app"));
    EXPECT_THAT([&] { files({.hist = "order"}); }, ThrowsMessage<Error>(HasSubstr("not indexed yet")));
    index();
    EXPECT_EQ(answers(), updated);
  };
  check(2);
  check(0);
  git({"checkout", "-b", "side", first});
  git.write("a.c", "side\n");
  git.commit("Side");
  git({"checkout", "main"});
  git({"merge", "-m", "Merge", "side"});
  check(2);
  git({"reset", "--hard", first});
  git({"branch", "-D", "side"});
  git({"reflog", "expire", "--expire=now", "--all"});
  git({"gc", "--prune=now"});
  git.write("src/b.c", "two\n");
  git.commit("Rewritten");
  check(1);
  EXPECT_THAT(files({.hist = "order"}), IsEmpty());
}

TEST_F(Commits, EachIndexedRevisionHasItsOwnHistory) {
  git.tag("v1");
  git({"checkout", "-b", "topic"});
  git.write("a.c", "topic\n");
  git.commit("Experiment");
  git({"checkout", "main"});
  index("[index]\nprojects = true\nrevisions = ['main', 'topic', 'v1']");
  EXPECT_THAT(files({.line = "hist:experiment rev:v1"}), IsEmpty());
  EXPECT_THAT(files({.line = "hist:experiment rev:topic"}), ElementsAre("app/a.c"));
  EXPECT_THAT(blame("app/a.c", "topic"), ElementsAre("Experiment app/a.c"));
  git({"branch", "-D", "topic"});
  index();
  EXPECT_THAT(commits({.message = "experiment"}), IsEmpty());
}

TEST_F(Commits, BareAndMirroredProjectsHaveHistory) {
  git({"clone", "--bare", ".", root / "bare"});
  index("[index]\nprojects = true\n[[project]]\nname = 'fetched'\nurl = 'file://" + git.root().string() +
        "'");
  EXPECT_THAT(files({.hist = "order"}), ElementsAre("app/src/b.c", "bare/src/b.c", "fetched/src/b.c"));
  EXPECT_THAT(log("fetched/src"), ElementsAre("Order the fix"));
  EXPECT_THAT(blame("bare/src/b.c"), ElementsAre("Order the fix bare/src/b.c"));
}

TEST_F(Commits, KnownRepositoriesAreFollowedWithoutLookingForNewOnes) {
  directory.write("tree/plain/c.c", "three\n");
  const uint64_t known = index().repositories;
  WorkingCopy(root / "plain").commit("Adopt");
  git.write("a.c", "changed\n");
  git.commit("Change");
  const Summary followed = update(data, config.history, cancellation, Search::where_known);
  EXPECT_EQ(followed.repositories, known);
  EXPECT_EQ(followed.commits_added, 1);
  EXPECT_EQ(update(data, config.history, cancellation).repositories, known + 1);
}

TEST_F(Commits, AShallowCloneSaysSoAndGrowsWhenDeepened) {
  git({"clone", "--depth=1", "file://" + git.root().string(), root / "shallow"});
  index();
  EXPECT_THAT(history.log(session(), "shallow/a.c", {}).notes, ElementsAre(HasSubstr("shallow clone")));
  test::run_in(root / "shallow", {"git", "fetch", "--unshallow"});
  index();
  EXPECT_THAT(log("shallow/a.c"), ElementsAre(HasSubstr("lock_order")));
  EXPECT_THAT(files({.hist = "order"}), ElementsAre("app/src/b.c", "shallow/src/b.c"));
}

TEST_F(Commits, AnEmptyOrBrokenRepositoryCostsOnlyItsOwnHistory) {
  WorkingCopy empty(root / "empty");
  directory.write("tree/broken/.git", "gitdir: missing\n");
  directory.write("tree/broken/d.c", "four\n");
  const Summary summary = index();
  ASSERT_EQ(summary.problems.size(), 1);
  EXPECT_EQ(summary.problems[0].path, "broken");
  EXPECT_THAT(summary.problems[0].reason, HasSubstr("not a git repository"));
  EXPECT_THAT(files({.line = "four"}), ElementsAre("broken/d.c"));
  EXPECT_THAT(search_commits(session(), {}).notes, ElementsAre(HasSubstr("/broken")));
  empty.write("c.c", "three\n");
  index();
  EXPECT_THAT(blame("empty/c.c"), ElementsAre("uncommitted"));
  empty.commit("At last");
  index();
  EXPECT_THAT(files({.hist = "last"}), ElementsAre("empty/c.c"));
}

TEST_F(Commits, ADamagedOrOlderIndexIsRebuilt) {
  index();
  Database(commit_index_file(data, "app"), Database::Mode::write).execute("PRAGMA user_version = 1000");
  EXPECT_EQ(index().commits_added, 2);
  write_file_atomically(commit_index_file(data, "app"), std::string(8192, 'x'));
  EXPECT_EQ(index().commits_added, 2);
  EXPECT_THAT(files({.hist = "order"}), ElementsAre("app/src/b.c"));
}

TEST_F(Commits, TheOtherSystemsAreIndexedAndAnnotated) {
  for (const vcs::System system : {vcs::System::mercurial, vcs::System::subversion, vcs::System::cvs}) {
    const std::string name = "in " + std::string(name_of(system));
    WorkingCopy copy(root / name, system, directory.path() / name);
    copy.write("e.c", "five\n");
    copy.write("f.c", "seven\n");
    copy.commit("Import");
    copy.remove("f.c");
    copy.commit("Remove");
    // Only then does Subversion's working copy know of the removal.
    if (system == vcs::System::subversion) copy({"update"});
    copy.write("e.c", "five\nsix\n");
  }
  const auto before = test::state_of(root);
  EXPECT_THAT(index().problems, IsEmpty());
  EXPECT_THAT(files({.hist = "import"}), ElementsAre("in CVS/e.c", "in Mercurial/e.c", "in Subversion/e.c"));
  for (const Entry& entry : search_commits(session(), {.message = "import"}).entries) {
    const std::string path = entry.path + "/e.c";
    EXPECT_THAT(blame(path), ElementsAre("Import " + path, "uncommitted"));
    const service::Session& owner = session();
    const Entry whole = read_commit(owner, entry.path, entry.commit.id);
    const vcs::Change& change = whole.commit.changes.at(0);
    EXPECT_EQ(ChangeReader(owner, whole, whole.commit.changes).read(change).after.text, "five\n");
    EXPECT_EQ(read(owner, path, whole.commit.revision_after(change)).text, "five\n");
    const Log gone = history.log(session(), entry.path + "/f.c", {});
    ASSERT_THAT(summaries(gone), ElementsAre("Remove", "Import")) << path;
    EXPECT_EQ(read(session(), entry.path + "/f.c", gone.entries[1].commit.id).text, "seven\n");
  }
  EXPECT_EQ(test::state_of(root), before);
}

}  // namespace
}  // namespace descry::history
