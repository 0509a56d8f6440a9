// What every adapter must do, on a repository that its own client made.
#include <gmock/gmock.h>
#include <set>

#include "base/error.h"
#include "support/temporary_directory.h"
#include "vcs/repository.h"
#include "working_copy/working_copy.h"

namespace descry::vcs {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

constexpr const char* odd_name = "my dir/-r é@1 [a]*.c";
// It imitates each client's own output.
constexpr const char* odd_message =
    "Edit <b>two</b> & é\n\n----------------------------\nrevision 9.9\n</logentry>";

struct Story {
  explicit Story(System system) : copy(directory.path() / "work", system, directory.path() / "server") {
    copy.write("src/old.c", "one\ntwo\nthree\nfour\n");
    copy.write(odd_name, "odd\n");
    copy.write("gone.txt", "gone\n");
    copy.commit("Start");
    copy.write("src/old.c", "one\nsecond\nthree\nfour\n");
    copy.write(odd_name, "odd\neven\n");
    copy.remove("gone.txt");
    copy.commit(odd_message);
    copy.tag("v1");
    copy.rename("src/old.c", "src/new.c");
    copy.commit("Rename");
    copy.write("src/new.c", "one\nsecond\nthree\nfour\nfive\n");  // Never committed.
    state = test::state_of(copy.root());
    repository = open(copy.location(), {directory.path() / "scratch"});
  }

  test::TemporaryDirectory directory;
  test::WorkingCopy copy;
  std::map<fs::path, std::string> state;
  std::unique_ptr<Repository> repository;
};

class Contract : public testing::TestWithParam<System> {
 protected:
  // Made once for each system, because some clients sleep after every commit.
  static const Story& story() {
    static std::map<System, Story> stories;
    return stories.try_emplace(GetParam(), GetParam()).first->second;
  }
  static const Repository& repository() { return *story().repository; }
  static bool has_renames() { return GetParam() != System::cvs; }
  static std::string tip(std::string_view path) { return repository().checked_out(path).revision; }

  static CommitVisitor into(std::vector<Commit>& commits) {
    return [&commits](Commit& commit) {
      if (commit.message != "Lay out" && !commit.message.starts_with("Added tag")) commits.push_back(commit);
      return true;
    };
  }

  static std::vector<Commit> file_log(std::string_view path) {
    std::vector<Commit> commits;
    repository().file_log(tip(path), path, into(commits));
    return commits;
  }

  void TearDown() override { EXPECT_EQ(test::state_of(story().copy.root()), story().state); }
};

std::vector<std::string> messages_of(const std::vector<Commit>& commits) {
  std::vector<std::string> messages;
  messages.reserve(commits.size());
  for (const Commit& commit : commits) messages.push_back(commit.message);
  return messages;
}

std::vector<std::string> changes_of(const Commit& commit) {
  std::vector<std::string> changes;
  changes.reserve(commit.changes.size());
  for (const Change& change : commit.changes) {
    changes.push_back(std::string(name_of(change.kind)) + ' ' + change.old_path + '>' + change.path);
  }
  std::sort(changes.begin(), changes.end());
  return changes;
}

TEST_P(Contract, IsFoundFromInside) {
  EXPECT_EQ(repository_around(story().copy.root() / "src"), story().copy.location());
  EXPECT_EQ(repository_at(story().copy.root() / "src"), std::nullopt);
  const Facts facts = repository().facts();
  EXPECT_THAT(facts.branch, testing::AnyOf("main", "default", "/trunk", "HEAD"));
  EXPECT_FALSE(facts.is_remote);
}

TEST_P(Contract, LogsAndReadsAFileWithAnOddName) {
  const std::vector<Commit> log = file_log(odd_name);
  ASSERT_THAT(messages_of(log), ElementsAre(odd_message, "Start"));
  EXPECT_FALSE(log[0].author_name.empty());
  EXPECT_GT(log[1].time, 1'700'000'000);
  EXPECT_EQ(log[1].changes.at(0).kind, Change::Kind::added);
  EXPECT_EQ(repository().read(log[0].id, odd_name), "odd\neven\n");
  EXPECT_EQ(repository().read(log[0].revision_before(log[0].changes.at(0)), odd_name), "odd\n");
  EXPECT_EQ(repository().resolve(log[1].id, odd_name), log[1].id);
}

TEST_P(Contract, ReadsNothingThatIsNotAFile) {
  for (const char* path : {"missing.c", "src", "my dir/*", "src/new.c/x"}) {
    EXPECT_EQ(repository().read(tip(odd_name), path), std::nullopt) << path;
  }
}

TEST_P(Contract, AReaderOfManyFilesAnswersAsReadDoes) {
  const std::vector<Commit> log = file_log(odd_name);
  const std::vector<FileRevision> files{
      {log.at(0).id, odd_name}, {log.at(1).id, odd_name}, {log.at(0).id, "src"}, {log.at(0).id, "missing.c"}};
  const FileReader read = repository().reader_for(files);
  EXPECT_EQ(read(files[0]), "odd\neven\n");
  EXPECT_EQ(read(files[1]), "odd\n");
  EXPECT_EQ(read(files[2]), std::nullopt);
  EXPECT_EQ(read(files[3]), std::nullopt);
}

TEST_P(Contract, FollowsARenameInLogAndBlame) {
  const Blame blame = repository().blame(tip("src/new.c"), "src/new.c");
  ASSERT_EQ(blame.lines.size(), 4);
  const auto origin = [&](size_t line) { return blame.origins.at(blame.lines[line].origin); };
  if (!has_renames()) {
    EXPECT_THAT(messages_of(file_log("src/new.c")), ElementsAre("Rename"));
    EXPECT_EQ(origin(1).summary(), "Rename");
    return;
  }
  EXPECT_THAT(messages_of(file_log("src/new.c")), ElementsAre("Rename", odd_message, "Start"));
  EXPECT_EQ(origin(0).summary(), "Start");
  EXPECT_EQ(origin(1).summary(), "Edit <b>two</b> & é");
  EXPECT_EQ(origin(1).changes.at(0).path, "src/old.c");
  EXPECT_EQ(repository().read(origin(0).id, origin(0).changes.at(0).path), "one\ntwo\nthree\nfour\n");
}

TEST_P(Contract, BlamesEachLine) {
  const Blame blame = repository().blame(tip(odd_name), odd_name);
  ASSERT_EQ(blame.lines.size(), 2);
  const Commit& second = blame.origins.at(blame.lines[1].origin);
  EXPECT_EQ(blame.origins.at(blame.lines[0].origin).summary(), "Start");
  EXPECT_EQ(second.changes.at(0).path, odd_name);
  EXPECT_EQ(repository().read(second.revision_before(second.changes.at(0)), odd_name), "odd\n");
}

TEST_P(Contract, LogsADirectory) {
  std::vector<Commit> log;
  repository().directory_log(tip("my dir"), "my dir", into(log));
  ASSERT_THAT(messages_of(log), ElementsAre(odd_message, "Start"));
  EXPECT_THAT(changes_of(log[0]), ElementsAre(std::string("modified >") + odd_name));
}

TEST_P(Contract, ADirectorysLogLeavesOutOneWhoseNameOnlyStartsAlike) {
  std::vector<Commit> all;
  repository().directory_log(tip(""), "", into(all));
  std::vector<Commit> log;
  repository().directory_log(all.at(0).id, "my", into(log));
  EXPECT_THAT(messages_of(log), testing::IsEmpty());
}

TEST_P(Contract, GivesAWholeCommit) {
  const std::optional<Commit> commit = repository().commit(file_log(odd_name).at(0).id, odd_name);
  ASSERT_TRUE(commit);
  EXPECT_THAT(changes_of(*commit),
              ElementsAre("deleted >gone.txt", std::string("modified >") + odd_name, "modified >src/old.c"));
}

TEST_P(Contract, WalksFromTheOldestAndSkipsWhatIsKnown) {
  const std::string top = repository().resolve(tip(""), "").value();
  std::vector<Commit> all;
  repository().walk(top, {}, into(all));
  ASSERT_THAT(messages_of(all), ElementsAre("Start", odd_message, "Rename"));
  EXPECT_THAT(all[1].parents, ElementsAre(all[0].id));
  EXPECT_THAT(changes_of(all[2]),
              ElementsAreArray(has_renames() ? std::vector{"renamed src/old.c>src/new.c"}
                                             : std::vector{"added >src/new.c", "deleted >src/old.c"}));
  std::vector<Commit> rest;
  repository().walk(top, {std::string(40, 'e'), all[1].id}, into(rest));
  EXPECT_THAT(messages_of(rest), ElementsAre("Rename"));
}

TEST_P(Contract, KnowsItsTags) {
  const std::vector<Tag> tags = repository().tags(tip(odd_name), odd_name);
  ASSERT_EQ(tags.size(), 1);
  EXPECT_EQ(tags[0].name, "v1");
  EXPECT_EQ(tags[0].commit, file_log(odd_name).at(0).id);
  EXPECT_THAT(repository().own_tags(tags[0].commit, odd_name), ElementsAre("v1"));
  EXPECT_THAT(repository().own_tags(tip("src/new.c"), "src/new.c"), testing::IsEmpty());
  EXPECT_EQ(repository().resolve("v1", odd_name), tags[0].commit);
  EXPECT_THAT(repository().tags(file_log(odd_name).at(1).id, odd_name), testing::IsEmpty());
}

TEST_P(Contract, ListsADirectoryAsItWas) {
  std::vector<Commit> log;
  repository().directory_log(tip(""), "", into(log));
  const auto names_in = [&](const Commit& commit, std::string_view directory) {
    std::set<std::string> names;
    for (const Child& child : repository().list(commit.id, directory)) {
      names.insert(child.name + (child.is_directory ? "/" : ""));
    }
    return names;
  };
  EXPECT_THAT(names_in(log.back(), ""), ElementsAre("gone.txt", "my dir/", "src/"));
  EXPECT_THAT(names_in(log.back(), "src"), ElementsAre("old.c"));
  EXPECT_THAT(names_in(log.front(), "src"), ElementsAre("new.c"));
  for (const char* path : {"missing", "gone.txt"})
    EXPECT_THAT(names_in(log.back(), path), testing::IsEmpty());
  const Child file = repository().list(log.back().id, "my dir").at(0);
  EXPECT_EQ(repository().read(file.revision.empty() ? log.back().id : file.revision, "my dir/" + file.name),
            "odd\n");
}

TEST_P(Contract, TakesNoOptionOrExpressionForARevision) {
  for (const char* name : {"--help", "all()", "') | all() | ('", ":/Start", "HEAD@{1}", "99999"}) {
    EXPECT_EQ(repository().resolve(name, odd_name), std::nullopt) << name;
  }
  EXPECT_THROW(repository().read("--help", odd_name), Error);
  EXPECT_THROW(repository().blame("--help", odd_name), Error);
  EXPECT_THROW(repository().read(tip(odd_name), "../server/format"), Error);
}

TEST_P(Contract, NamesAMissingClient) {
  const std::string revision = tip(odd_name);
  const char* const search_path = std::getenv("PATH");
  ASSERT_NE(search_path, nullptr);
  const std::string saved = search_path;
  setenv("PATH", story().directory.path().c_str(), 1);
  EXPECT_THAT([&] { repository().read(revision, odd_name); },
              testing::ThrowsMessage<Error>(HasSubstr("is not installed; install it")));
  setenv("PATH", saved.c_str(), 1);
}

TEST(Subversion, TagsAreTheLiveCopiesOfTheWorkingCopysOwnLine) {
  const test::TemporaryDirectory directory;
  test::WorkingCopy svn(directory.path() / "work", System::subversion, directory.path() / "server");
  svn.write("a.c", "one\n");
  svn.commit("Start");
  const std::unique_ptr<Repository> repository = open(svn.location(), {directory.path() / "scratch"});
  const std::string untagged = repository->tag_state("a.c");
  svn.tag("withdrawn");
  svn({"remove", "-m", "Withdraw", "^/tags/withdrawn"});
  svn({"copy", "--parents", "-m", "Branch", "^/trunk", "^/branches/side"});
  svn({"copy", "-m", "Tag the branch", "^/branches/side", "^/tags/side-1"});
  svn.write("b.c", "two\n");
  svn.commit("Elsewhere");
  svn.tag("1.0");
  const std::vector<Tag> tags = repository->tags("2", "a.c");
  ASSERT_EQ(tags.size(), 1);
  EXPECT_EQ(tags[0].name + ' ' + tags[0].commit, "1.0 2");
  EXPECT_EQ(repository->resolve("1.0", ""), "7");
  EXPECT_EQ(repository->resolve("withdrawn", ""), std::nullopt);
  EXPECT_NE(repository->tag_state("a.c"), untagged);
}

INSTANTIATE_TEST_SUITE_P(Systems, Contract,
                         testing::Values(System::git, System::mercurial, System::subversion, System::cvs),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace descry::vcs
