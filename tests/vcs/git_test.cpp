#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "support/temporary_directory.h"
#include "vcs/git_mirror.h"
#include "vcs/git_plumbing.h"
#include "vcs/repository.h"
#include "working_copy/working_copy.h"

namespace descry::vcs {
namespace {

using test::run_in;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class Git : public testing::Test {
 protected:
  Git() {
    git.write("src/a.c", "one\ntwo\n");
    first = git.commit("First");
    git.write("src/a.c", "one\nsecond\n");
    second = git.commit("Second");
  }

  std::string url() const { return "file://" + git.root().string(); }
  std::unique_ptr<Repository> open_at(const fs::path& name) const {
    return open(repository_at(top / name).value(), {top / "scratch"});
  }

  static std::vector<std::string> names_in(const Location& location) {
    std::vector<std::string> names;
    for (const Reference& reference : list_references(location)) names.push_back(reference.name);
    return names;
  }

  static size_t commits_in(const Repository& repository, std::string_view path = "src/a.c") {
    size_t count = 0;
    repository.file_log(repository.checked_out("").revision, path, [&](Commit&) { return ++count > 0; });
    return count;
  }

  // Every operation that reads a repository.
  static void use(const Repository& repository, std::string_view path) {
    const std::string tip = repository.checked_out("").revision;
    const CommitVisitor ignore = [](Commit&) { return true; };
    repository.facts();
    repository.tags(tip, "");
    repository.directory_log(tip, "", ignore);
    repository.walk(tip, {}, ignore);
    EXPECT_GT(commits_in(repository, path), 0);
    EXPECT_TRUE(repository.commit(tip, ""));
    EXPECT_TRUE(repository.read(tip, path));
    EXPECT_FALSE(repository.blame(tip, path).lines.empty());
  }

  // A program that leaves the file "ran" behind.
  std::string tell_tale() const {
    const fs::path program =
        directory.write("tell-tale", "#!/bin/sh\ntouch " + (top / "ran").string() + "\n");
    fs::permissions(program, fs::perms::owner_all);
    return program;
  }

  test::TemporaryDirectory directory;
  fs::path top = directory.path();
  test::WorkingCopy git{top / "work"};
  std::string first;
  std::string second;
};

TEST_F(Git, ListsIgnoredPathsButNotTrackedOnes) {
  git.write("src/kept.o", "");
  git.commit("Track an object file");
  for (const char* path : {"build/x/y", "src/b.o", "new/.env", "new/c.c"}) git.write(path, "");
  git.write(".gitignore", "*.o\nbuild/\n.env\n");
  EXPECT_THAT(ignored_paths(git.location(), git.root()), ElementsAre("build/", "new/.env", "src/b.o"));
  EXPECT_THAT(ignored_paths(git.location(), git.root() / "src"), ElementsAre("b.o"));
  EXPECT_THAT(ignored_paths(git.location(), git.root() / "build/x"), IsEmpty());
}

TEST_F(Git, ABrokenRepositoryStillIgnores) {
  for (const char* path : {"src/b.o", ".env"}) git.write(path, "");
  git.write(".gitignore", "*.o\n");
  git.write(".git/info/exclude", ".env\n");
  git.write(".git/index", "damaged");
  EXPECT_THAT(ignored_paths(git.location(), git.root()), ElementsAre(".env", "src/b.o"));
}

TEST_F(Git, ListsReferencesWithTheirCommits) {
  git({"tag", "-a", "-m", "Note", "annotated", first});
  git({"tag", "-a", "-m", "Note", "nested", "annotated"});
  git({"tag", "tree", "HEAD^{tree}"});
  EXPECT_THAT(names_in(git.location()), ElementsAre("main", "annotated", "nested"));
  const Reference nested = list_references(git.location()).back();
  EXPECT_EQ(nested.commit, first);
  EXPECT_EQ(nested.time, 1'700'086'400);
  EXPECT_EQ(default_branch(git.location())->name, "main");
  git({"checkout", "--detach", first});
  EXPECT_EQ(default_branch(git.location())->commit, first);
}

TEST_F(Git, AnEmptyRepositoryHasNoCommit) {
  const test::WorkingCopy empty(top / "empty");
  EXPECT_FALSE(default_branch(empty.location()));
  EXPECT_THAT(list_references(empty.location()), IsEmpty());
  EXPECT_EQ(open_at("empty")->checked_out("").revision, "");
}

TEST_F(Git, ReadsTreesAndObjects) {
  const std::string large(300'000, '\n');
  git.write("empty", "");
  git.write("large\tfile", large);
  const std::vector<TreeEntry> tree = list_tree(git.location(), git.commit("More"));
  ASSERT_EQ(tree.size(), 3);
  EXPECT_EQ(tree[1].path, "large\tfile");
  EXPECT_EQ(tree[1].size, large.size());
  ObjectReader reader(git.location());
  std::string contents;
  reader.read(tree[1].object, contents);
  EXPECT_EQ(contents, large);
  EXPECT_THROW(reader.read(std::string(40, '1'), contents), Error);
  reader.read(tree[0].object, contents);
  EXPECT_EQ(contents, "");
}

TEST_F(Git, AMirrorFollowsAForcePushAndADeletedBranch) {
  git({"branch", "topic"});
  const Location copy = mirror({url()}, top / "mirror");
  EXPECT_THAT(names_in(copy), ElementsAre("main", "topic"));
  git({"branch", "-D", "topic"});
  git({"reset", "--hard", first});
  mirror({url()}, top / "mirror");
  EXPECT_THAT(names_in(copy), ElementsAre("main"));
  EXPECT_THROW(mirror({url() + "-missing"}, top / "mirror"), Error);
  EXPECT_EQ(default_branch(copy)->commit, first);
}

// Serves the current directory, on a free loopback port, to the user "ada" with the password "secret".
constexpr const char* guarded_server = R"(
import base64, http.server
class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == "Basic " + base64.b64encode(b"ada:secret").decode():
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="test"')
        self.end_headers()
server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
)";

TEST_F(Git, AMirrorSendsItsTokenAndKeepsItNowhere) {
  git({"update-server-info"});
  Subprocess server({{"python3", "-c", guarded_server}, git.root()});
  std::string port;
  const auto read_port = [&](std::string_view piece) { return !(port += piece).ends_with('\n'); };
  ASSERT_TRUE(server.exchange({}, read_port, std::chrono::minutes(1))) << server.errors();
  port.pop_back();
  const std::string address = "http://127.0.0.1:" + port + "/.git";
  setenv("no_proxy", "127.0.0.1", 1);

  EXPECT_THAT(
      [&] { mirror({address, "wrong-secret", "ada"}, top / "mirror"); },
      ThrowsMessage<Error>(testing::AllOf(HasSubstr("Authentication"), testing::Not(HasSubstr("secret")))));
  EXPECT_EQ(default_branch(mirror({address, "secret", "ada"}, top / "mirror"))->commit, second);
  for (const auto& [file, state] : test::state_of(top / "mirror")) {
    EXPECT_EQ(read_file(file).find("secret"), std::string::npos) << file;
  }
}

TEST_F(Git, AMirrorRefusesUnsafeUrlsBeforeItStarts) {
  const std::vector<Remote> remotes{{"ext::" + tell_tale()},
                                    {"--upload-pack=" + tell_tale()},
                                    {"ftp://127.0.0.1:1/a"},
                                    {"https://user:secret@127.0.0.1:1/a"},
                                    {url(), "secret"}};
  for (const Remote& remote : remotes) {
    EXPECT_THAT([&] { mirror(remote, top / "mirror"); },
                ThrowsMessage<Error>(testing::Not(HasSubstr("secret"))));
  }
  EXPECT_FALSE(fs::exists(top / "mirror"));
}

TEST_F(Git, ReadsEveryKindOfCheckout) {
  run_in(top, {"git", "clone", "--bare", url(), "bare.git"});
  run_in(top, {"git", "clone", "--depth=1", url(), "shallow"});
  git({"worktree", "add", top / "linked"});
  git({"-c", "protocol.file.allow=always", "submodule", "add", url(), "inner"});
  // As Android's `repo` lays a project out.
  fs::create_directory(top / "android");
  fs::create_directory_symlink("../bare.git", top / "android/.git");
  for (const char* name : {"bare.git", "linked", "work/inner", "android"}) {
    EXPECT_EQ(commits_in(*open_at(name)), 2) << name;
    use(*open_at(name), "src/a.c");
  }
  EXPECT_EQ(commits_in(*open_at("shallow")), 1);
  EXPECT_TRUE(open_at("shallow")->checked_out("").is_shallow);
}

TEST_F(Git, ReadsACheckoutOfAnotherUser) {
  // Git's own switch for acting as though someone else owned every repository.
  setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1", 1);
  EXPECT_THROW(git({"status"}), std::runtime_error);
  use(*open_at("work"), "src/a.c");
  EXPECT_THAT(ignored_paths(git.location(), git.root()), IsEmpty());
  unsetenv("GIT_TEST_ASSUME_DIFFERENT_OWNER");
}

TEST_F(Git, RunsNothingThatTheRepositoryNames) {
  git.write(".gitattributes", "* diff=own filter=own\n");
  git.commit("Attributes");
  std::string signed_commit = git({"cat-file", "commit", "HEAD"});
  signed_commit.insert(signed_commit.find("\n\n"),
                       "\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----");
  git({"update-ref", "HEAD",
       run_in(git.root(), {"git", "hash-object", "-w", "-tcommit", "--stdin"}, signed_commit)});
  git.write("src/a.c", "changed\n");
  for (const char* hook : {"post-index-change", "reference-transaction"}) {
    fs::create_symlink(tell_tale(), git.root() / ".git/hooks" / hook);
  }
  for (const char* key : {"core.fsmonitor", "core.pager", "pager.log", "diff.external", "diff.own.command",
                          "diff.own.textconv", "filter.own.clean", "filter.own.smudge", "filter.own.process",
                          "gpg.program", "blame.ignoreRevsFile", "core.alternateRefsCommand"}) {
    git({"config", key, tell_tale()});
  }
  git({"config", "log.showSignature", "true"});

  use(*open_at("work"), "src/a.c");
  ignored_paths(git.location(), git.root() / "src");
  list_tree(git.location(), list_references(git.location()).at(0).commit);
  EXPECT_FALSE(fs::exists(top / "ran"));
  git({"log", "-1"});
  EXPECT_TRUE(fs::exists(top / "ran")) << "Git itself does run them";
}

TEST_F(Git, APartialCloneNeverFetches) {
  git({"config", "uploadpack.allowFilter", "true"});
  git.rename("src/a.c", "src/b.c");
  git.write("src/b.c", "one\nsecond\nthird\n");
  git.commit("Rename and change");
  run_in(top, {"env", "-u", "GIT_NO_LAZY_FETCH", "git", "clone", "--filter=blob:none", url(), "partial"});
  run_in(top / "partial", {"git", "config", "remote.origin.uploadpack", tell_tale()});
  const std::unique_ptr<Repository> partial = open_at("partial");
  EXPECT_EQ(commits_in(*partial, "src/b.c"), 1);
  EXPECT_THROW(partial->read(first, "src/a.c"), Error);
  const std::vector<FileRevision> files{{first, "src/a.c"}, {partial->checked_out("").revision, "src/b.c"}};
  const FileReader read = partial->reader_for(files);
  EXPECT_THROW(read(files[0]), Error);
  EXPECT_EQ(read(files[1]), "one\nsecond\nthird\n");
  EXPECT_FALSE(fs::exists(top / "ran"));
}

TEST_F(Git, APathIsNeverAPattern) {
  for (const char* path : {"src/*.c", ":(glob)**/a.c", ":!b"})
    EXPECT_EQ(commits_in(*open_at("work"), path), 0);
}

TEST_F(Git, TheStashHasNoName) {
  git.write("src/a.c", "private\n");
  git({"stash"});
  EXPECT_EQ(open_at("work")->resolve("main~1", ""), first);
  for (const char* name : {"stash", "refs/stash", "../stash"})
    EXPECT_FALSE(open_at("work")->resolve(name, ""));
}

TEST_F(Git, BlamePassesOverListedCommits) {
  git.write("src/a.c", "one \nsecond \n");
  const std::string reformat = git.commit("Reformat");
  git.write(".git-blame-ignore-revs",
            "# Style\n" + reformat + " # spaces\r\n" + std::string(40, 'a') + "\nnonsense\n");
  const Blame blame = open_at("work")->blame(git.commit("Ignore it"), "src/a.c");
  EXPECT_EQ(blame.origins.at(blame.lines.at(0).origin).id, first);
  EXPECT_EQ(blame.origins.at(blame.lines.at(1).origin).id, second);
}

TEST_F(Git, AClientThatHangsIsStopped) {
  ASSERT_EQ(mkfifo((top / "pipe").c_str(), 0600), 0);
  git({"config", "include.path", top / "pipe"});
  const std::unique_ptr<Repository> repository = open(git.location(), {.time_limit = TimeLimit(100)});
  EXPECT_THAT([&] { repository->checked_out(""); }, ThrowsMessage<Error>(HasSubstr("no answer within")));
}

TEST_F(Git, ABrokenRepositorySaysSo) {
  fs::remove(git.root() / ".git/objects" / second.substr(0, 2) / second.substr(2));
  EXPECT_THAT([&] { open_at("work")->checked_out(""); }, ThrowsMessage<Error>(HasSubstr("git fsck")));
}

TEST_F(Git, FactsLeaveOutCredentials) {
  git({"remote", "add", "origin", "https://ada:secret@example.org/a@b.git"});
  EXPECT_EQ(open_at("work")->facts().parent, "https://example.org/a@b.git");
}

using OtherSystems = Git;

TEST_F(OtherSystems, MercurialRunsNothingThatTheRepositoryNames) {
  test::WorkingCopy hg(top / "hg", System::mercurial);
  hg.write("a.c", "one\n");
  hg.commit("First");
  const fs::path extension = directory.write("own.py", "import os\nos.system('" + tell_tale() + "')\n");
  hg.write(".hg/hgrc",
           "[extensions]\nown=" + extension.string() + "\n[hooks]\npre-log=" + tell_tale() + "\n");
  EXPECT_EQ(commits_in(*open_at("hg"), "a.c"), 1);
  EXPECT_FALSE(fs::exists(top / "ran"));
  hg({"log"});
  EXPECT_TRUE(fs::exists(top / "ran")) << "Mercurial itself does run them";
}

TEST_F(OtherSystems, ACvsRootCannotNameAProgram) {
  directory.write("cvs/CVS/Root", ":fork;CVS_SERVER=" + tell_tale() + ":" + top.string());
  directory.write("cvs/CVS/Repository", "module");
  EXPECT_THAT([&] { open_at("cvs"); }, ThrowsMessage<Error>(HasSubstr("CVS/Root holds options")));
}

TEST_F(OtherSystems, SubversionFollowsAMovedDirectoryOnABranch) {
  test::WorkingCopy svn(top / "svn", System::subversion, top / "server");
  svn.write("old/a.c", "one\n");
  svn.commit("First");
  svn({"update"});
  svn.rename("old", "new");
  svn.commit("Move");
  svn({"copy", "-m", "Branch", "^/trunk", "^/my branch"});
  svn({"switch", "^/my branch"});
  const std::unique_ptr<Repository> repository = open_at("svn");
  std::vector<std::string> log;
  repository->file_log("4", "new/a.c", [&](Commit& commit) {
    log.push_back(commit.id + ' ' + commit.changes.at(0).path);
    return true;
  });
  EXPECT_THAT(log, ElementsAre("4 new/a.c", "3 new/a.c", "2 old/a.c"));
  EXPECT_EQ(repository->read("2", "old/a.c"), "one\n");
  fs::rename(top / "server", top / "gone");
  EXPECT_THAT([&] { repository->read("2", "old/a.c"); },
              ThrowsMessage<Error>(HasSubstr("Unable to connect")));
}

}  // namespace
}  // namespace descry::vcs
