#include "fixture.h"
#include "suggest/suggest.h"

namespace descry::history {
namespace {

using namespace std::string_literals;

class Files : public Fixture {
 protected:
  WorkingCopy git{root};
};

TEST_F(Files, RenamesAreFollowedInLogBlameAndOldRevisions) {
  git.write("old.c", "int one;\nint two;\n");
  const std::string first = git.commit("Add");
  git.rename("old.c", "new.c");
  git.commit("Rename");
  git.write("new.c", "int one;\nint second;\n");
  git.commit("Change");
  index();
  EXPECT_THAT(log("new.c"), ElementsAre("Change", "Rename", "Add"));
  EXPECT_THAT(blame("new.c"), ElementsAre("Add old.c", "Change new.c"));
  EXPECT_THAT(blame("old.c", first), ElementsAre("Add old.c", "Add old.c"));
  EXPECT_TRUE(history.log(session(), "new.c", {}).entries.back().has_content);
  const service::Session& owner = session();
  const Version old = read(owner, "old.c", first.substr(0, 8));
  EXPECT_EQ(old.revision, first);
  EXPECT_EQ(outline(owner, old).at(1).name, "two");
  EXPECT_THAT(files({.line = "hist:add"}), ElementsAre("new.c"));
  EXPECT_THAT(hits("add", "new.c"), ElementsAre("Add"));
}

TEST_F(Files, TheCommitsUnderAHitAreThoseBehindItsOwnRevision) {
  git.write("a.c", "one\n");
  git.commit("Fix first");
  git.tag("v1");
  git({"checkout", "-b", "topic"});
  git.write("a.c", "two\n");
  git.commit("Fix aside");
  git({"checkout", "main"});
  git.write("a.c", "three\n");
  git.commit("Fix later");
  index("[index]\nrevisions = ['v1', 'topic']");
  EXPECT_THAT(hits("fix", "a.c"), ElementsAre("Fix later", "Fix first"));
  EXPECT_THAT(hits("fix", "a.c", "topic"), ElementsAre("Fix aside", "Fix first"));
  EXPECT_THAT(hits("fix", "a.c", "v1"), ElementsAre("Fix first"));
}

TEST_F(Files, EachChangeOfACommitHasItsSidesUnlessItsFileIsNotServed) {
  for (const char* path : {"a.pem", "b.c", "c.c", "d.c"}) git.write(path, "old "s + path + '\n');
  git.commit("Add");
  git.remove("a.pem");
  git.write("b.c", "new\n");
  git.remove("c.c");
  git.rename("d.c", "e.c");
  const std::string second = git.commit("Change");
  git({"tag", "--annotate", "-m", "Release", "v1"});
  git.write(".gitignore", "*.pem\n");
  index();

  const service::Session& owner = session();
  const Entry entry = read_commit(owner, "", second);
  EXPECT_THAT(entry.tags, ElementsAre("v1"));
  const std::vector<vcs::Change>& changes = entry.commit.changes;
  const ChangeReader reader(owner, entry, changes);
  const auto texts = [&](size_t change) {
    const Sides sides = reader.read(changes.at(change));
    return Strings{sides.before.text, sides.after.text};
  };
  EXPECT_THAT(refusal([&] { texts(0); }), HasSubstr("a.pem is not in the index"));
  EXPECT_THAT(texts(1), ElementsAre("old b.c\n", "new\n"));
  EXPECT_THAT(texts(2), ElementsAre("old c.c\n", ""));
  EXPECT_THAT(texts(3), ElementsAre("old d.c\n", "old d.c\n"));
}

TEST_F(Files, UncommittedLinesAreMarkedInTheIndexedText) {
  git.write("a.c", "one\ntwo\nthree");
  const std::string first = git.commit("Add");
  index();
  EXPECT_EQ(commit_of(session(), "a.c"), first);
  git.write("a.c", "zero\none\nthree\nfour\n");
  git.write("untracked.c", "new\n");
  index();
  git.write("a.c", "saved after indexing\n");
  EXPECT_THAT(blame("a.c"), ElementsAre("uncommitted", "Add a.c", "Add a.c", "uncommitted"));
  EXPECT_THAT(blame("untracked.c"), ElementsAre("uncommitted"));
  EXPECT_THAT(log("untracked.c"), IsEmpty());
  EXPECT_EQ(commit_of(session(), "a.c"), "");
}

TEST_F(Files, EveryEncodingAndLineEndGivesTheSameLines) {
  // U+4E0A holds the byte "\n" in UTF-16.
  const auto utf16 = [](std::u16string_view text, bool is_big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
      for (const int shift : {0, 8}) bytes += static_cast<char>(unit >> (is_big_endian ? 8 - shift : shift));
    }
    return bytes;
  };
  const auto write_all = [&](const std::string& last, const std::u16string& wide_last) {
    git.write("lf.c", "\xEF\xBB\xBFint total;\n// 上\n" + last + "\n");
    git.write("crlf.c", "int total;\r\n// 上\r\n" + last + "\r\n");
    git.write("cr.c", "int total;\r// 上\r" + last + "\r");
    git.write("le.c", utf16(u"\uFEFFint total;\n// 上\n" + wide_last + u"\n", false));
    git.write("be.c", utf16(u"\uFEFFint total;\n// 上\n" + wide_last + u"\n", true));
  };
  write_all("int a;", u"int a;");
  const std::string first = git.commit("Add");
  write_all("int b;", u"int b;");
  git.commit("Change");
  index();
  for (const std::string path : {"lf.c", "crlf.c", "cr.c", "le.c", "be.c"}) {
    EXPECT_THAT(blame(path), ElementsAre("Add " + path, "Add " + path, "Change " + path));
    EXPECT_EQ(read(session(), path, first).text, "int total;\n// 上\nint a;\n") << path;
  }
}

TEST_F(Files, ABinaryHasVersionsButNoAnnotation) {
  git.write("a.bin", "\0\1\2\0\0\0\xFF"s);
  const std::string first = git.commit("Add");
  index();
  EXPECT_EQ(read(session(), "a.bin", first).bytes, "\0\1\2\0\0\0\xFF"s);
  EXPECT_THAT([&] { blame("a.bin"); }, testing::ThrowsMessage<Error>(HasSubstr("not text")));
}

TEST_F(Files, PagesCoverALogOnceAndTagsLandOnTheNewestCommitBeforeThem) {
  for (int i = 0; i < 6; ++i) {
    git.write(i % 3 == 2 ? "other" : "src/a.c", std::to_string(i));
    git.commit(std::to_string(i));
    if (i == 2) git.tag("v1");
  }
  index();
  for (const char* path : {"src", "src/a.c"}) {
    const Log first = history.log(session(), path, {.count = 2});
    const Log second = history.log(session(), path, {.start = 2, .count = 2});
    EXPECT_THAT(summaries(first), ElementsAre("4", "3"));
    EXPECT_THAT(summaries(second), ElementsAre("1", "0"));
    EXPECT_TRUE(first.has_more && !second.has_more);
    EXPECT_THAT(second.entries.at(0).tags, ElementsAre("v1"));
    EXPECT_EQ(history.log(session(), path, {.count = 1, .needs_total = true}).total, 4);
    EXPECT_THAT(summaries(history.log(session(), path, {.revision = "v1"})), ElementsAre("1", "0"));
  }
  git.tag("v2");
  git.tag("v10");
  EXPECT_THAT(history.log(session(), "src/a.c", {}).entries.at(0).tags, ElementsAre("v2", "v10"));
}

TEST_F(Files, WhatWouldNotBeIndexedIsNotServedThroughHistory) {
  const Strings paths{".env", "private/key", "private/removed", "withdrawn", "removed.pem"};
  for (const std::string& path : paths) git.write(path, "secret " + path + "\n");
  git.write("a.c", "one\n");
  const std::string first = git.commit("Add");
  git.rename(".env", "env.example");
  git.rename("withdrawn", "private/withdrawn");
  git.remove("private/removed");
  git.remove("removed.pem");
  git.write(".gitignore", ".env\n*.pem\n");
  git.commit("Tidy");
  git.write(".env", "new secret\n");
  index("[index]\nignore = ['d:private']");

  Strings refused = paths;
  refused.insert(refused.end(), {"private", "never.c", "../data/manifest", ".git/config"});
  for (const std::string& path : refused) {
    EXPECT_THAT(refusal([&] { read(session(), path, first); }), HasSubstr("not in the index")) << path;
    refusal([&] { log(path); });
    refusal([&] { blame(path, first); });
    refusal([&] { list(session(), path, first); });
  }
  // Git's ignore rules keep back a file's contents, but not its name.
  EXPECT_THAT(names_in("", first), ElementsAre("a.c", "removed.pem"));
  const Entry commit = read_commit(session(), "", first);
  EXPECT_EQ(commit.commit.changes.size(), 2);
  EXPECT_EQ(commit.unlisted_changes, 4);
}

TEST_F(Files, WhatWasDeletedOrLiesOnAnotherBranchOpensAtItsRevision) {
  git.write("a.c", "one\n");
  git.write("old/deep/b.c", "two\n");
  const std::string first = git.commit("Add");
  git({"checkout", "-b", "topic"});
  git.write("new/c.c", "three\n");
  git.commit("Experiment");
  git({"checkout", "main"});
  git({"rm", "-r", "old"});
  const std::string removal = git.commit("Remove");
  index();

  EXPECT_EQ(read(session(), "old/deep/b.c", first).text, "two\n");
  EXPECT_THAT(blame("old/deep/b.c", first), ElementsAre("Add old/deep/b.c"));
  for (const char* path : {"old", "old/deep/b.c"}) EXPECT_THAT(log(path), ElementsAre("Remove", "Add"));
  EXPECT_EQ(read_commit(session(), "", removal).commit.changes.at(0).path, "old/deep/b.c");
  EXPECT_THAT(names_in("", first), ElementsAre("old", "a.c"));
  EXPECT_THAT(names_in("old/deep", first), ElementsAre("b.c"));
  EXPECT_THAT(refusal([&] { list(session(), "old", removal); }), HasSubstr("no such revision"));

  EXPECT_THAT(names_in("new", "topic"), ElementsAre("c.c"));
  EXPECT_EQ(read(session(), "new/c.c", "topic").text, "three\n");
}

TEST_F(Files, EachEntryOfADirectoryHasTheLastCommitOfItsOwnRevision) {
  git.write("a.c", "one\n");
  git.write("src/b.c", "two\n");
  git.commit("Add");
  git.tag("v1");
  git.write("src/deep/c.c", "three\n");
  git.commit("Deepen");
  git.write("untracked.c", "four\n");
  index("[index]\nrevisions = ['v1']");
  const auto last = [&](std::string_view revision) {
    const service::Session& owner = session();
    Strings found;
    for (const vcs::Commit& commit :
         last_commits(owner, "", revision, service::list_directory(owner, "", revision))) {
      found.push_back(commit.message);
    }
    return found;
  };
  EXPECT_THAT(last(""), ElementsAre("Deepen", "Add", ""));
  EXPECT_THAT(last("v1"), ElementsAre("Add", "Add"));
}

TEST_F(Files, ASourceRootInsideARepositorySeesOnlyItsOwnPart) {
  git.write("lib/a.c", "one\n");
  git.commit("Inside");
  git.write("outside.c", "two\n");
  const std::string outside = git.commit("Outside");
  root /= "lib";
  index();
  EXPECT_THAT(log(""), ElementsAre("Inside"));
  EXPECT_THAT(blame("a.c"), ElementsAre("Inside a.c"));
  EXPECT_THAT(commits({}), ElementsAre("Inside"));
  EXPECT_THAT(files({.hist = "inside"}), ElementsAre("a.c"));
  refusal([&] { read_commit(session(), "", outside); });
}

TEST_F(Files, ANestedRepositoryHasItsOwnHistoryUnlessItIsCommittedContent) {
  git.write("a.c", "one\n");
  git.write("imported/CVS/Root", "/nowhere\n");
  git.write("imported/CVS/Repository", "module\n");
  git.write("imported/b.c", "two\n");
  for (const char* path : {"fake/objects/x", "fake/refs/x"}) git.write(path, "");
  git.write("fake/HEAD", "ref: refs/heads/main\n");
  git.write("fake/commondir", "../deep/er/.git\n");
  git.commit("Outer");
  WorkingCopy inner(root / "deep/er");
  inner.write("c.c", "three\n");
  inner.commit("Inner");
  EXPECT_EQ(index().repositories, 2);
  EXPECT_THAT(log("deep/er/c.c"), ElementsAre("Inner"));
  EXPECT_THAT(log("imported/b.c"), ElementsAre("Outer"));
  EXPECT_THAT(log("fake"), ElementsAre("Outer"));
}

TEST_F(Files, TheConfigurationCanSwitchHistoryOff) {
  git.write("a.c", "one\n");
  git.write("vendor/b.c", "two\n");
  git.commit("Add");
  index("[history]\nexclude = ['vendor']");
  EXPECT_TRUE(history.has_history(session(), "a.c"));
  EXPECT_FALSE(history.has_history(session(), "vendor/b.c"));
  EXPECT_THAT(refusal([&] { log("vendor/b.c"); }), HasSubstr("switches it off"));
  EXPECT_THAT(files({.hist = "add"}), ElementsAre("a.c"));
  EXPECT_EQ(index("[history]\nenabled = false").repositories, 0);
  EXPECT_FALSE(history.has_history(session(), "a.c"));
  EXPECT_THAT([&] { files({.hist = "add"}); }, testing::ThrowsMessage<Error>(HasSubstr("no repository")));
}

// One repository holds both projects. The parameter is where the closed one lies.
class Hidden : public Fixture, public testing::WithParamInterface<std::string> {
 protected:
  Hidden() {
    git.write("open/a.c", "one\n");
    git.write(closed + "/b.c", "two\n");
    git.write(closed + "/moved.c", "three\nfour\n");
    shared = git.commit("Shared");
    git.write(closed + "/moved.c", "three\nfive\n");
    secret = git.commit("Secret");
    git.rename(closed + "/moved.c", "open/moved.c");
    git.commit("Publish");
    git({"commit", "--allow-empty", "-m", "Secret and empty"});
    index("[[project]]\nname = 'open'\n[[project]]\nname = 'closed'\npath = '" + closed +
          "'\n[[access]]\nprojects = ['open']\nusers = ['guest']");
  }

  WorkingCopy git{root};
  std::string closed = GetParam();
  std::string shared;
  std::string secret;
};

TEST_P(Hidden, NothingOfAClosedProjectShows) {
  for (const char* path : {"", "open"}) EXPECT_THAT(log(path, "guest"), ElementsAre("Publish", "Shared"));
  EXPECT_THAT(log("open/moved.c", "guest"), ElementsAre("Publish"));
  EXPECT_THAT(blame("open/moved.c"),
              ElementsAre("Shared " + closed + "/moved.c", "Secret " + closed + "/moved.c"));
  EXPECT_THAT(blame("open/moved.c", "", "guest"), testing::Each("Publish open/moved.c"));
  EXPECT_THAT(commits({}, "guest"), ElementsAre("Publish", "Shared"));
  EXPECT_THAT(files({.hist = "secret"}, "guest"), IsEmpty());
  EXPECT_THAT(hits("secret", "open/moved.c"), ElementsAre("Secret"));
  EXPECT_THAT(hits("secret", "open/moved.c", "", "guest"), IsEmpty());
  EXPECT_EQ(repositories(session("guest")).at(0).newest->message, "Publish");

  EXPECT_THAT(names_in("", shared, "guest"), ElementsAre("open"));
  EXPECT_THAT(names_in("open", shared, "guest"), ElementsAre("a.c"));
  const Entry commit = read_commit(session("guest"), "open", shared);
  EXPECT_EQ(commit.commit.changes.size() + commit.unlisted_changes, 1);
  EXPECT_EQ(history.log(session("guest"), "open/moved.c", {}).entries.at(0).commit.changes.at(0).old_path,
            "");
  EXPECT_THAT(commits({.message = "secret"}), ElementsAre("Secret and empty", "Secret"));
}

TEST_P(Hidden, OnlyWordsOfPermittedCommitsAreCompleted) {
  const auto completions = [&](const std::string& user) {
    Strings found;
    for (const auto& item :
         suggest::complete(session(user), {}, {.line = "hist:S"}, syntax::Box::line, 6).items)
      found.push_back(item.text + ' ' + std::to_string(item.score));
    return found;
  };
  EXPECT_THAT(completions("guest"), ElementsAre("shared 1"));
  EXPECT_THAT(completions(""), testing::IsSupersetOf({"shared 2"}));
}

TEST_P(Hidden, ClosedLooksLikeMissing) {
  const auto refusals = [&](const std::string& project, const std::string& commit) {
    Strings messages{refusal([&] { log(project, "guest"); }),
                     refusal([&] { log(project + "/b.c", "guest"); }),
                     refusal([&] { blame(project + "/b.c", "", "guest"); }),
                     refusal([&] { read(session("guest"), project + "/moved.c", commit); }),
                     refusal([&] { read_commit(session("guest"), project, commit); }),
                     refusal([&] { read_commit(session("guest"), "open", commit); }),
                     refusal([&] { list(session("guest"), project, commit); }),
                     refusal([&] { commits({.path = project}, "guest"); })};
    for (std::string& message : messages) {
      if (message.find(project) != std::string::npos) message.erase(message.find(project), project.size());
    }
    return messages;
  };
  EXPECT_EQ(refusals(closed, secret), refusals(closed + "2", std::string(40, 'a')));
  EXPECT_THAT(repositories(session("guest"), "closed"), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(BesideOrInside, Hidden, testing::Values("closed", "open/closed"));

}  // namespace
}  // namespace descry::history
